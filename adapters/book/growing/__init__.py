"""Deepens and widens a book, best first."""
