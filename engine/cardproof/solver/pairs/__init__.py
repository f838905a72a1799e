"""The twin game and the layout game. They need four piles in alternate colours."""
