"""Where the books of the built-in games are: each in its game's folder of `variants/`."""

from pathlib import Path

from heterodox import variants
from heterodox.variants.built_in import find_built_in
from heterodox.variants.spec import GameSpec


def shipped_path(spec: GameSpec) -> Path | None:
    """None if the game has no book. One from a variant file never has, nor one whose rules an option has changed."""
    built_in = find_built_in(spec.name)
    if built_in is None or built_in.with_settings(spec.setting_values()) != spec:
        return None
    path = place_for(spec)
    return path if path.is_file() else None


def place_for(spec: GameSpec) -> Path:
    folder = spec.game.path.partition(".")[0]
    return Path(variants.__file__).parent / folder / f"{spec.name}.book"
