"""The words in which UGI, the Universal Game Interface, differs from UCI."""

from typing import NamedTuple


class Dialect(NamedTuple):
    name: str
    """Also its first command. The answer adds `ok`, and the command for a new game `newgame`."""
    sides: tuple[str, str]
    """What goes before `time` and `inc` in a `go`: Black's, then White's."""


UCI = Dialect("uci", ("b", "w"))
UGI = Dialect("ugi", ("p2", "p1"))
