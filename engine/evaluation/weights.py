"""The files of evaluation weights, which lie in the games' folders."""

import json
import os
from typing import Any


def read_weights(name: str) -> dict[str, Any]:
    """`name` is `folder/file`."""
    with open(os.path.join(os.path.dirname(__file__), "..", "games", name), encoding="ascii") as file:
        weights: dict[str, Any] = json.load(file)
    return weights


def packed(weights: dict[str, Any]) -> Any:
    """Where there are weights for the `opening` and the `ending`, each two become one number."""
    return _pack(weights["opening"], weights["ending"]) if "opening" in weights else weights


def _pack(opening: Any, ending: Any) -> Any:
    if isinstance(opening, dict):
        return {name: _pack(value, ending[name]) for name, value in opening.items()}
    if isinstance(opening, list):
        return [_pack(*pair) for pair in zip(opening, ending, strict=True)]
    return opening + (ending << 32)
