"""The kernel's bit rules, and the steps of docs/researchers/games.md that Z3 can check."""
