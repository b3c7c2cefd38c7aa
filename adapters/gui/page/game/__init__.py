"""The game as the page holds it: its tree, its changes, and where it is kept."""
