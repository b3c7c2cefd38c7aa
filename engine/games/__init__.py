"""One kernel for each game."""
