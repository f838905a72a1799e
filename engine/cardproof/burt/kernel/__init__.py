"""The compiled part of counting cards. A pack is known by its stock: how many of each value."""
