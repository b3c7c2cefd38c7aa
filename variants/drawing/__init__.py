"""Draws a picture of any game as SVG, as `diagram` draws it in text."""
