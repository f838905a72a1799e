"""Solutions and advice as text, as a page and as JSON."""
