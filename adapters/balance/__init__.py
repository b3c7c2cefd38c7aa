"""Finds out whether a game is even: by self-play at several strengths, by the solver, and from its first turns."""
