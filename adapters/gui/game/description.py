"""What the page's scripts know of a game. They name it by its `GameSpec.definition`, which holds all of its rules."""

import random

import msgspec

from heterodox.variants.game import start_game
from heterodox.variants.rules import toml_text
from heterodox.variants.spec import GameSpec, Setting

from ..messages import Message


def describe(spec: GameSpec) -> Message:
    card, editor = spec.card, spec.editor(spec.rules)
    actions = {kind: action._asdict() for kind, action in card.actions.items()}
    description = {
        "name": spec.name,
        "title": spec.title[0].upper() + spec.title[1:],
        "base": spec.base and {"title": spec.base.title, "changes": _changes(spec, spec.base), "start": spec.start},
        "shuffles": spec.random_start(random.Random()) is not None,
        "settings": [_setting(spec, setting) for setting in spec.settings],
        "turn": spec.turn._asdict(),
        "card": card._asdict() | {"actions": actions, "endings": dict(card.endings), "reference": dict(card.reference)},
        "tools": [tool._asdict() for tool in editor.tools],
        "facts": [fact._asdict() for fact in editor.facts],
    }
    plain: Message = msgspec.to_builtins(description)
    return plain


def _setting(spec: GameSpec, setting: Setting) -> Message:
    """It is `fixed` if a file's start decides it."""
    ends = (start_game(spec.with_settings({setting.keyword: end})).spec for end in (setting.minimum, setting.maximum))
    own = {"keyword": setting.keyword, "default": spec.setting_values()[setting.keyword], "fixed": len(set(ends)) == 1}
    return setting._asdict() | own


def _changes(spec: GameSpec, base: GameSpec) -> list[Message]:
    """The settings are always among them, since a person may change those on the page."""
    values = spec.setting_values() | spec.rules.changes_from(base.rules)
    return [
        {"key": key, "value": toml_text(value), "usual": toml_text(getattr(base.rules, key))}
        for key, value in values.items()
    ]
