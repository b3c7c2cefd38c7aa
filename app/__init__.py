"""heterodox: an engine for chess variants and other board games."""

__version__ = "0.2.0"
