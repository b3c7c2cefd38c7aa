"""Writes a smaller copy of a book, without the lines that have had the least work.

A position that loses its turns keeps its score as an estimate, and its proof, which is no less true for that. It no
longer counts as searched or as completely listed, so nothing new is concluded from the turns that it has left.
"""

from heterodox.protocol.book.file import BookFile
from heterodox.protocol.book.graph import LOST
from heterodox.protocol.replacing import Replacement

_SMALLEST_SHARE = 0.02
"""Of the positions that can still lose turns, each round takes at least this."""

# Turns of records stay. So do those that a proof begins with, for as long as their position does.
_SPARE_TURN = f"NOT turns.recorded AND (SELECT proof FROM positions WHERE id = turns.child) IS NOT {LOST}"
_CANDIDATES = f"""SELECT id FROM positions WHERE (lines OR complete)
    AND EXISTS (SELECT 1 FROM turns WHERE parent = positions.id AND {_SPARE_TURN}) ORDER BY nodes, id DESC"""
_IS_NEEDED = """SELECT games OR nodes > ? OR EXISTS (SELECT 1 FROM turns WHERE child = positions.id)
    OR EXISTS (SELECT 1 FROM turns WHERE parent = positions.id AND recorded) FROM positions WHERE id = ?"""


def trim(book: BookFile, path: str, most_bytes: int) -> int:
    """Returns the copy's size. Raises `BookError` or `OSError`, and then writes nothing."""
    with Replacement(path) as replacement:
        book.copy_to(replacement.draft)
        with BookFile(replacement.draft, writes=True) as copy:
            while (size := copy.compact()) > most_bytes:
                with copy.writing():
                    candidates = [number for (number,) in copy.execute(_CANDIDATES).fetchall()]
                    if not candidates:
                        raise book.error(f"its games and openings, which are never cut, take {size / 1e6:.2f} MB")
                    share = max((1 - most_bytes / size) / 2, _SMALLEST_SHARE)
                    for number in candidates[: 1 + int(share * len(candidates))]:
                        _cut_turns(copy, number)
        replacement.commit()
    return size


def _cut_turns(file: BookFile, number: int) -> None:
    """And with them all that can be reached in no other way, unless it has had more work, as another root may."""
    nodes = file.value("SELECT nodes FROM positions WHERE id = ?", number)
    if nodes is None:  # it has gone with a position above it
        return
    query = "SELECT child FROM turns WHERE parent = ? AND NOT repeats"
    orphans = [child for (child,) in file.execute(query, number).fetchall()]
    file.execute(f"DELETE FROM turns WHERE parent = ? AND {_SPARE_TURN}", number)
    file.execute("UPDATE positions SET lines = 0, rest = NULL, complete = 0 WHERE id = ?", number)
    file.execute("DELETE FROM history WHERE position = ?", number)
    while orphans:
        orphan = orphans.pop()
        if file.value(_IS_NEEDED, nodes, orphan) == 0:
            orphans += [child for (child,) in file.execute(query, orphan).fetchall()]
            file.execute("DELETE FROM turns WHERE parent = ?", orphan)
            file.execute("DELETE FROM history WHERE position = ?", orphan)
            file.execute("DELETE FROM positions WHERE id = ?", orphan)
