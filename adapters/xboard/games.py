"""The games that XBoard can show, and what is said of the others."""

from heterodox.variants.built_in import BUILT_IN
from heterodox.variants.spec import GameSpec, Setting

RECIPES = {spec.name: spec.xboard for spec in BUILT_IN if spec.xboard}


def cannot_show(variant: GameSpec) -> str:
    return f"XBoard can't show {variant.title}; use heterodox gui"


def cannot_set(setting: Setting) -> str:
    return f"XBoard shows a game only with {setting.name} at {setting.default}; for any other number use heterodox gui"
