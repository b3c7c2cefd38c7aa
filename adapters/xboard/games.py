"""Which games XBoard can show, what it calls them, and what is said of the others."""

from heterodox.variants.spec import GameSpec, Setting, XBoardConfig

_STAND_IN = "custom"
"""XBoard looks for its own variants inside a name, and takes any with a w in it for chess. It leaves this one alone."""

_FROM_ANY_START = {"normal": XBoardConfig("lion")}
"""XBoard starts its own variants from their own positions, so one with another start is put to it as a new game."""


def config_of(spec: GameSpec) -> XBoardConfig:
    """Of a game to which there is no `objection`."""
    config = _config_or_none(spec)
    assert config is not None
    return config


def objection(spec: GameSpec) -> str:
    """Why XBoard can't show the game; nothing if it can."""
    for setting in spec.settings:
        if spec.setting_values()[setting.keyword] != setting.default:
            return cannot_set(setting)
    return "" if _config_or_none(spec) else f"XBoard can't show {spec.title}; use heterodox gui"


def cannot_set(setting: Setting) -> str:
    return f"XBoard shows a game only with {setting.name} at {setting.default}; for any other number use heterodox gui"


def xboard_names(spec: GameSpec) -> list[str]:
    """Those to offer the game under. XBoard is sure to understand the last."""
    config = _config_or_none(spec)
    if config and config.is_native:
        return [config.parent]
    return [spec.name, _STAND_IN] if spec.base else [spec.name]


def _config_or_none(spec: GameSpec) -> XBoardConfig | None:
    config = spec.xboard
    return _FROM_ANY_START.get(config.parent) if config and config.is_native and spec.start else config
