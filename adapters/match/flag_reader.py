"""Sorts a command line by the table of flags. It is in the style of cutechess-cli, which argparse can't express."""

import re
from collections.abc import Iterable
from typing import Any

from heterodox.variants.errors import quote

from .flag_table import FLAGS, Entry
from .settings import MatchError

_FLAG = re.compile(r"--?([a-zA-Z]+)(?:=(.*))?", re.S)
_FLAGS_BY_NAME = {flag.name: flag for flag in FLAGS}

Pairs = list[tuple[str, str]]


class Values:
    """The texts that were given for some entries of the table. Of several for one entry, the last counts."""

    def __init__(self, entries: Iterable[Entry], pairs: Pairs, prefix: str = "") -> None:
        """`prefix` goes before an entry's name in a message."""
        self._entries, self._prefix = {entry.name: entry for entry in entries}, prefix
        self._texts = dict(pairs)

    def __contains__(self, name: str) -> bool:
        return name in self._texts

    def __getitem__(self, name: str) -> Any:
        """What the entry's reader makes of its text or its default, or None if there is neither."""
        entry = self._entries[name]
        text = self._texts.get(name, "" if entry.required else entry.default)
        return None if text is None else entry.read(self._prefix + name, text)


class CommandLine:
    def __init__(self, words: list[str]) -> None:
        plain: Pairs = []
        self._uses: dict[str, list[Pairs]] = {}
        for flag, given in _group(words):
            if flag.keys:
                self._uses.setdefault(flag.name, []).append([_read_pair(flag, word) for word in given])
            elif len(given) != (1 if flag.form else 0):
                raise MatchError(f"-{flag.name} takes {'one' if flag.form else 'no'} value")
            else:
                plain.append((flag.name, "".join(given)))
        self.values = Values(FLAGS, plain, "-")
        """Those of the flags that have no keys."""

    def uses(self, flag: str) -> list[Pairs]:
        """The keys of each time that a flag was given."""
        return self._uses.get(flag, [])

    def pairs(self, flag: str) -> Pairs:
        """The keys of all those times together."""
        return [pair for use in self.uses(flag) for pair in use]

    def keys(self, flag: str) -> Values:
        return Values(_FLAGS_BY_NAME[flag].keys, self.pairs(flag), f"-{flag} ")


def engine_keys(pairs: Pairs) -> Values:
    return Values(_FLAGS_BY_NAME["engine"].keys, pairs)


def _group(words: list[str]) -> list[tuple[Entry, list[str]]]:
    """Each flag with the words that follow it."""
    groups: list[tuple[Entry, list[str]]] = []
    for word in words:
        if found := _FLAG.fullmatch(word):
            name, value = found.groups()
            if name not in _FLAGS_BY_NAME:
                raise MatchError(f"unknown flag {quote('-' + name)}; see --help")
            groups.append((_FLAGS_BY_NAME[name], [] if value is None else [value]))
        elif groups:
            groups[-1][1].append(word)
        else:
            raise MatchError(f"{quote(word)} belongs to no flag; see --help")
    return groups


def _read_pair(flag: Entry, word: str) -> tuple[str, str]:
    key, equals, value = word.partition("=")
    head, dot, _ = key.partition(".")
    if not equals or not any(entry.name == head + dot for entry in flag.keys):
        listed = ", ".join(entry.shown_name for entry in flag.keys)
        raise MatchError(f"-{flag.name} takes KEY=VALUE with the keys {listed}, not {quote(word)}")
    return key, value
