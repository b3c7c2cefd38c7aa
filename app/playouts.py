"""Quick random playouts of any game. The names in `__all__` are public."""

from heterodox.protocol.playouts import Playout, random_playout

__all__ = ["Playout", "random_playout"]
