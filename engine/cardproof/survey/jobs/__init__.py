"""What a survey does with each seed."""
