"""Slide chess: a 7x6 field, and two cages that move around it and push its rows and columns."""
