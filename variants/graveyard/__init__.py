"""Graveyard chess: captured pieces drop to boards below, and pieces that capture there rise again."""
