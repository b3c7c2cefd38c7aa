"""Sorts a command line by the table of flags. It is in the style of cutechess-cli, which argparse can't express."""

import re
from collections.abc import Iterable
from typing import Any

from heterodox.variants.errors import quote

from ..settings import MatchError
from .table import FLAGS, Entry

_FLAG = re.compile(r"--?([a-zA-Z][^=\s]*)(?:=(.*))?", re.S)
_FLAGS_BY_NAME = {flag.name: flag for flag in FLAGS}

Pairs = list[tuple[str, str]]


class Values:
    """The texts that were given for some entries of the table. Of several for one entry, the last counts."""

    def __init__(self, entries: Iterable[Entry], pairs: Pairs, prefix: str = "") -> None:
        """`prefix` goes before an entry's name in a message."""
        self._entries, self._prefix = {entry.name: entry for entry in entries}, prefix
        self._texts = dict(pairs)
        self._values: dict[str, Any] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._texts

    def __getitem__(self, name: str) -> Any:
        """What the entry's reader makes of its text or its default, or None if there is neither."""
        if name not in self._values:  # a reader may take a file that can be read only once, such as a pipe
            entry = self._entries[name]
            text = self._texts.get(name, "" if entry.required else entry.default)
            self._values[name] = None if text is None else entry.read(self._prefix + name, text)
        return self._values[name]

    def check(self) -> None:
        """Reads every text, so that a mistake is found even in a value that nothing uses."""
        for name in self._texts:
            self[name]


class CommandLine:
    def __init__(self, words: list[str]) -> None:
        plain: Pairs = []
        self._uses: dict[str, list[Pairs]] = {}
        for flag, given in _group(words):
            uses = self._uses.setdefault(flag.name, [])
            uses.append(_read_pairs(flag, given) if flag.keys else [])
            if not flag.keys:
                plain += [(flag.name, text) for text in _read_value(flag, given)]
        self.values = Values(FLAGS, plain, "-")
        """Those of the flags that have no keys."""
        self.values.check()
        for name in self._uses.keys() - {"engine", "each"}:
            self.keys(name).check()

    def uses(self, flag: str) -> list[Pairs]:
        """The keys of each time that a flag was given, even if it has none."""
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
        found = _FLAG.fullmatch(word)
        if found and not (groups and _is_value(found[1], *groups[-1])):
            name, value = found.groups()
            flag = _FLAGS_BY_NAME.get(name)
            if flag is None:
                raise MatchError(f"unknown flag {quote('-' + name)}; see --help")
            if flag.state == "refused":
                raise MatchError(f"-{name} is not supported: {flag.help}")
            groups.append((flag, [] if value is None else [value]))
        elif groups:
            groups[-1][1].append(word)
        else:
            raise MatchError(f"{quote(word)} belongs to no flag; see --help")
    return groups


def _is_value(name: str, flag: Entry, given: list[str]) -> bool:
    """Whether a word that starts like a flag is the value that `flag` still needs, as in `-json -new.json`."""
    return not given and flag.form[:1].isalpha() and not name.isalpha() and name not in _FLAGS_BY_NAME


def _read_value(flag: Entry, given: list[str]) -> list[str]:
    if len(given) == (1 if flag.form else 0) or (not given and flag.form.startswith("[")):
        return given
    raise MatchError(f"-{flag.name} takes {'one' if flag.form else 'no'} value")


def _read_pairs(flag: Entry, given: list[str]) -> Pairs:
    if not flag.form or any(word.startswith(f"{flag.keys[0].name}=") for word in given):
        return [_read_pair(flag, word) for word in given]
    if not given:
        raise MatchError(f"-{flag.name} needs a {flag.form}")
    return [(flag.keys[0].name, given[0]), *(_read_pair(flag, word) for word in given[1:])]


def _read_pair(flag: Entry, word: str) -> tuple[str, str]:
    """A key that stands alone counts as true."""
    key, equals, value = word.partition("=")
    head, dot, _ = key.partition(".")
    entry = next((entry for entry in flag.keys if entry.name == head + dot), None)
    if entry and entry.state == "refused":
        raise MatchError(f"-{flag.name} {key} is not supported: {entry.help}")
    if entry and equals and not entry.form:
        raise MatchError(f"-{flag.name} {key} takes no value")
    if entry is None or not (equals or entry.form[:1] in ("", "[")):
        listed = ", ".join(entry.shown_name for entry in flag.keys if entry.state != "refused")
        raise MatchError(f"-{flag.name} takes KEY=VALUE with the keys {listed}, not {quote(word)}")
    return key, value if equals else "true"
