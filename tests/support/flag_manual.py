"""Writes the table of flags in docs/match-flags.md from the one in the code. Run it with `python -m`."""

from pathlib import Path

from heterodox.adapters.match.flags.table import FLAGS

MANUAL = Path(__file__).parents[2] / "docs" / "match-flags.md"
HEADING = "| flag | key | here | meaning, or the reason |\n|---|---|---|---|\n"


def _row(flag, key, entry):
    cells = [flag and f"`{flag}`", key and f"`{key}`", entry.state, entry.description]
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |\n"


def _rows():
    for flag in FLAGS:
        yield _row(flag.flag_usage, "", flag)
        if flag.name != "each":
            yield from (_row("", key.key_usage, key) for key in flag.keys)


def rewritten():
    """The table is the last thing on the page."""
    return MANUAL.read_text().partition(HEADING)[0] + HEADING + "".join(_rows())


if __name__ == "__main__":
    MANUAL.write_text(rewritten())
