"""Whole games as pictures: a page that steps through them, and a GIF."""
