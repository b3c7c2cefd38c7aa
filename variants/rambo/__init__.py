"""Rambo Walls: a race across 13x13 cells, with a wall or one of eight powers in every turn."""
