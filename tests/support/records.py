"""Making records, and putting them in forms that tests can compare."""

import random

from heterodox.records import Record, read_records

ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?"}


def random_record(variant, seed, position=None, length=120, **settings):
    rng, record = random.Random(seed), Record(variant, position, settings, ROSTER)
    node, game = record, record.first_position()
    for _ in range(length):
        if not game.outcome():
            node = node.add_move(game.move_text(game.random_move(rng)), game)
    record.result = game.outcome().result if game.outcome() else rng.choice(["*", "1-0", "1/2-1/2"])
    return record


def grow_at_random(record, rng, count):
    """Add variations, each of which begins with a new move, and notes."""
    nodes = list(record.mainline())
    for _ in range(count):
        node = fork = rng.choice(nodes).parent
        game = node.game()
        for _ in range(rng.randint(1, 5)):
            move = game.random_move(rng)
            if move is None or game.move_text(move) in [other.text for other in node.variations]:
                break
            node = node.add_move(game.move_text(move), game)
            node.starting_comments += ["or rather"] * (node.parent is fork and rng.random() < 0.3)
            nodes.append(node)
        rng.choice(nodes).comments.append("a (long) remark; " * rng.randint(0, 8) + "[%eval 0.35,6]")
        rng.choice(nodes).nags.append(rng.randint(1, 139))


def read_one(text, variant=None, language=None):
    (reading,) = read_records(text, variant, language=language)
    return reading


def moves_of(record):
    return " ".join(",".join(node.text for node in turn.plies) for turn in record.turns())


def notes_of(record, kind):
    """Those of the main line, and before it."""
    return [note for node in (record, *record.mainline()) for note in getattr(node, kind)]


def tree(root):
    """Each node in the order of a walk, with how many moves follow it."""
    rows, waiting = [], [root]
    while waiting:
        node = waiting.pop()
        notes = (node.nags, node.starting_comments, node.comments, node.unread_variations)
        rows.append((node.side, node.text, node.notation, *notes, len(node.variations)))
        waiting += reversed(node.variations)
    return rows


def outline(record):
    return record.variant, record.start, record.settings, record.tags, record.result, tree(record)
