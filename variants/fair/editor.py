"""The editor of fair chess positions, which have no en passant."""

from ..chessboard.editor import EN_PASSANT, FenEditor


class FairEditor(FenEditor):
    facts = tuple(fact for fact in FenEditor.facts if fact is not EN_PASSANT)
