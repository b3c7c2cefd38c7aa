"""heterodox: an engine for graveyard, fair, slide and progressive chess, Flag Grid and Rambo Walls."""

__version__ = "0.1.0"
