"""Plays a line of typed moves, and builds a record's tree from it and from its variations."""

import itertools
from collections.abc import Sequence
from typing import Any

import chess

from heterodox.variants import Game

from ..problems import Misprint, Problem
from ..text.lexer import tokens_inside
from ..text.patterns import patterns_of
from ..text.tokens import Token, number_of
from ..tree.escapes import escape_variation
from ..tree.record import Node, Record, turn_number
from .parsers import PartsParser, TogetherParser, TurnParser, refuse_skipped_turn
from .replayer import Ply, Replayer
from .series import SeriesParser
from .words import Group, Movetext, Notes, gather

_PARSERS = {"move": TurnParser, "together": TogetherParser, "series": SeriesParser, "parts": PartsParser}


def play_line(groups: list[Group], replayer: Replayer, *, pgn: bool) -> None:
    """Raises `Misprint`. The numbers must count on as in PGN or as the game does; after a slip, from the slip."""
    parser = _PARSERS[replayer.spec.turn.kind](replayer, pgn=pgn)
    parser.scan(groups)
    number, counted = turn_number(replayer.game), len(replayer.plies)
    offset = -1 if replayer.counts_from_zero else 0
    for group in groups:
        if group.number:
            typed = number_of(group.number)
            if typed == 0 and number == 1 and group is groups[0]:  # as some programs count from a position
                offset, replayer.counts_from_zero = -1, True
            if typed not in (replayer.game.number + offset, number + offset):
                message = f"the line is numbered {typed}, but this is {replayer.where()}"
                replayer.warnings.append(Problem(group.number.line, message))
                replayer.misnumbered_line = replayer.misnumbered_line or group.number.line
                offset = typed - replayer.game.number
        parser.play(group)
        refuse_skipped_turn(group, replayer)
        sides = [ply.side for ply in replayer.plies[counted:]] + [replayer.game.turn]
        number += sum(pair == (chess.BLACK, chess.WHITE) for pair in itertools.pairwise(sides))
        counted = len(replayer.plies)


class TreeBuilder:
    """A variation that can't be played is kept as text, with a warning."""

    def __init__(self, replayer: Replayer, *, pgn: bool) -> None:
        """`replayer` has played the main line."""
        self._replayer, self._pgn = replayer, pgn
        self._patterns = patterns_of(replayer.spec.notation)
        self.warnings: list[Problem] = []

    def build(self, record: Record, opening: Notes) -> None:
        record.comments, record.nags = opening.comments, opening.nags
        for token in opening.variations:
            self._keep_as_text(record, token, Problem(token.line, "it follows no move"))
        plies = self._replayer.plies
        self._read_variations(record.first_position(), plies, _append(record, plies))

    def _read_variations(self, game: Game[Any], plies: Sequence[Ply], nodes: Sequence[Node]) -> None:
        """`game` is at the start of a line, which is the start of a turn."""
        if not any(ply.notes.variations for ply in plies):
            return
        for _, pairs in itertools.groupby(zip(plies, nodes, strict=True), lambda pair: pair[0].side):
            turn = list(pairs)
            for place, (ply, _) in enumerate(turn):
                for token in ply.notes.variations:
                    self._read_variation(token, game, turn, place)
            for ply, _ in turn:
                game.push(ply.move)

    def _read_variation(self, token: Token, game: Game[Any], turn: list[tuple[Ply, Node]], place: int) -> None:
        """The variation follows the move at this `place` of a turn, and `game` is at the turn's start."""
        try:
            movetext = gather(self._patterns.refine(tokens_inside(token, pgn=self._pgn), pgn=self._pgn))
            replayer = self._play(token, movetext, game, [ply for ply, _ in turn[:place]])
        except Misprint as misprint:
            self._keep_as_text(turn[place][1], token, misprint.problem)
            return
        self.warnings += (each._replace(message=f"in a variation: {each.message}") for each in replayer.warnings)
        plies, shared = replayer.plies, 0
        while shared + 1 < min(len(plies), len(turn)) and _repeats(plies[shared], turn[shared][1]):
            shared += 1
        parent = turn[shared][1].parent
        assert parent
        nodes = _append(parent, plies[shared:])
        nodes[0].starting_comments = movetext.opening.comments
        nodes[0].nags[:0] = movetext.opening.nags
        if movetext.result and movetext.result.text != "*":
            nodes[-1].comments.append(movetext.result.text)
        self._read_variations(game.fork(), plies, [*(node for _, node in turn[:shared]), *nodes])

    def _play(self, token: Token, movetext: Movetext, game: Game[Any], earlier: list[Ply]) -> Replayer:
        """One with a number replaces the whole turn, and one without replaces the last move; or else the other way."""
        if not movetext.groups or movetext.opening.variations:
            raise Misprint(token.line, "it doesn't begin with a move")
        beginnings = [[], earlier] if movetext.groups[0].number else [earlier, []]
        failures: list[tuple[int, Misprint]] = []
        for beginning in beginnings if earlier else [earlier]:
            replayer = self._replayer.at(game.fork())
            replayer.counts_from_zero = self._replayer.counts_from_zero
            for ply in beginning:
                replayer.game.push(ply.move)
                replayer.plies.append(ply._replace(notes=Notes()))
            try:
                play_line(movetext.groups, replayer, pgn=self._pgn)
            except Misprint as misprint:
                failures.append((len(replayer.plies) - len(beginning), misprint))
            else:
                if len(replayer.plies) > len(beginning):
                    return replayer
                failures.append((0, Misprint(token.line, "it has no move")))
        raise max(failures, key=lambda failure: failure[0])[1]

    def _keep_as_text(self, node: Node, token: Token, problem: Problem) -> None:
        node.unread_variations.append(escape_variation(token.text))
        self.warnings.append(
            Problem(problem.line, f"a variation is kept as text: {problem.message}", word=problem.word)
        )


def _repeats(ply: Ply, node: Node) -> bool:
    return ply.text == node.text and ply.notes == Notes()


def _append(node: Node, plies: Sequence[Ply]) -> list[Node]:
    nodes = []
    for ply in plies:
        node = node.append(ply.side, ply.text, ply.notation)
        node.nags, node.comments = list(ply.notes.nags), list(ply.notes.comments)
        nodes.append(node)
    return nodes
