"""The refused commands after which the daemon's position is not the one that its client has in mind."""

from heterodox.variants.spec import GameSpec

from .errors import CommandError
from .options import GAME_SETTINGS, VARIANT, VARIANT_PATH, Option

# What each good command makes up for. A refused `move` played nothing, so a corrected one leads to the right position.
_MENDS = {"position": {"position", "move", "undo"}, "move": {"move", "undo"}, "undo": {"undo"}}
POSITION_COMMANDS = tuple(_MENDS)


class Refusals:
    """A command counts as refused from `begin` until `accept`."""

    def __init__(self) -> None:
        self._refused: set[str] = set()

    def begin(self, name: str) -> None:
        """`name` is that of a command or an option."""
        self._refused.add(name)

    def accept(self, name: str) -> None:
        self._refused -= _MENDS.get(name, {name})

    def first(self, spec: GameSpec) -> str | None:
        """Another game's setting doesn't matter until that game is chosen."""
        options: list[Option] = [VARIANT, *(option for option, each in GAME_SETTINGS.items() if each in spec.settings)]
        if spec.base:  # its file may have changed, and been refused
            options.append(VARIANT_PATH)
        names = (*(option.name for option in options), *POSITION_COMMANDS)
        return next((name for name in names if name in self._refused), None)

    def require_none(self, spec: GameSpec, purpose: str) -> None:
        if name := self.first(spec):
            missing = "none" if name == "position" else "no position"
            raise CommandError(f"the last {name} was refused, so there is {missing} to {purpose}")
