"""What people are shown, by the commands and the games alike. It makes text, and prints none."""
