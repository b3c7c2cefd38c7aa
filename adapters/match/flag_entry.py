"""The shape of a row in the table of flags."""

from typing import Literal, NamedTuple

from .flag_values import Reader, any_text


class Entry(NamedTuple):
    """A flag or one of its keys. It takes a value if it has a `form`, and a flag takes further words if it has `keys`.

    In a flag with both, the value may instead be given by its first key.
    """

    name: str
    """One that ends in a dot stands for every key that begins with it."""
    form: str
    """In square brackets if the value may be left out."""
    help: str
    """For an entry that doesn't work, the reason."""
    read: Reader = any_text
    default: str | None = None
    """As a user would type it."""
    required: bool = False
    keys: "tuple[Entry, ...]" = ()
    state: Literal["works", "accepted", "refused"] = "works"
    """What is only `accepted` changes nothing here."""

    @property
    def shown_name(self) -> str:
        return f"{self.name}NAME" if self.name.endswith(".") else self.name

    @property
    def flag_usage(self) -> str:
        keys = ("[KEY=VALUE...]" if self.form else "KEY=VALUE...") if self.keys else ""
        return " ".join(filter(None, [f"-{self.name}", self.form, keys]))

    @property
    def key_usage(self) -> str:
        return f"{self.shown_name}={self.form}" if self.form else self.name

    @property
    def description(self) -> str:
        note = " (required)" if self.required else "" if self.default is None else f" (default: {self.default})"
        return self.help + note


def accepted(name: str, form: str, reason: str, read: Reader = any_text, keys: tuple[Entry, ...] = ()) -> Entry:
    return Entry(name, form, reason, read, keys=keys, state="accepted")


def refused(name: str, reason: str) -> Entry:
    return Entry(name, "", reason, state="refused")
