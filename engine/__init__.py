"""Choosing moves, in compiled code. Private: only the daemon uses it."""
