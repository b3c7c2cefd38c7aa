"""What the games on 8x8 boards add to python-chess."""
