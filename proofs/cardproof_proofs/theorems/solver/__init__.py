"""The kernel's bit rules, and the steps of docs/relaxations.md that Z3 can check."""
