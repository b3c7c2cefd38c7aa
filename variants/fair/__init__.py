"""Fair chess: after White's first move, a turn is one chess move or two at once."""
