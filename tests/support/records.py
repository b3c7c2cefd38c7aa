"""Records in forms that tests can compare."""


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
