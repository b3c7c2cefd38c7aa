"""Plays a line of typed moves, and grows a record's tree from it and from its variations."""

import itertools
from collections.abc import Sequence
from typing import Any

import chess

from heterodox.variants import Game

from .dashes import refuse_skipped_turn
from .escapes import escape_variation
from .lexer import tokens_inside
from .player import Player, Step
from .problems import Misprint, Problem
from .record import Node, Record, turn_number
from .series import SeriesTradition
from .shapes import shapes_of
from .tokens import Token, number_of
from .traditions import PartsTradition, TogetherTradition, Tradition
from .words import Group, Movetext, Notes, gather

_TRADITIONS = {"move": Tradition, "together": TogetherTradition, "series": SeriesTradition, "parts": PartsTradition}


def play_line(groups: list[Group], player: Player, *, pgn: bool) -> None:
    """Raises `Misprint`. The numbers must count on as in PGN or as the game does; after a slip, from the slip."""
    tradition = _TRADITIONS[player.spec.turn.kind](player, pgn=pgn)
    tradition.survey(groups)
    number, offset, counted = turn_number(player.spec.name, player.game), 0, len(player.steps)
    for group in groups:
        if group.number:
            typed = number_of(group.number)
            if typed == 0 and number == 1 and group is groups[0]:  # as some programs count from a position
                offset = -1
            if typed not in (player.game.number + offset, number + offset):
                message = f"the line is numbered {typed}, but this is {player.where()}"
                player.warnings.append(Problem(group.number.line, message))
                player.misnumbered_line = player.misnumbered_line or group.number.line
                offset = typed - player.game.number
        tradition.play(group)
        refuse_skipped_turn(group, player)
        sides = [step.side for step in player.steps[counted:]] + [player.game.turn]
        number += sum(pair == (chess.BLACK, chess.WHITE) for pair in itertools.pairwise(sides))
        counted = len(player.steps)


class Grower:
    """A variation that can't be played is kept as text, with a warning."""

    def __init__(self, player: Player, *, pgn: bool) -> None:
        """`player` has played the main line."""
        self._player, self._pgn = player, pgn
        self._shapes = shapes_of(player.spec.notation)
        self.warnings: list[Problem] = []

    def grow(self, record: Record, opening: Notes) -> None:
        record.comments, record.nags = opening.comments, opening.nags
        for token in opening.variations:
            self._keep_as_text(record, token, Problem(token.line, "it follows no move"))
        steps = self._player.steps
        self._read_variations(record.first_position(), steps, _append(record, steps))

    def _read_variations(self, game: Game[Any], steps: Sequence[Step], nodes: Sequence[Node]) -> None:
        """`game` is at the start of a line, which is the start of a turn."""
        if not any(step.notes.variations for step in steps):
            return
        for _, pairs in itertools.groupby(zip(steps, nodes, strict=True), lambda pair: pair[0].side):
            turn = list(pairs)
            for place, (step, _) in enumerate(turn):
                for token in step.notes.variations:
                    self._read_variation(token, game, turn, place)
            for step, _ in turn:
                game.push(step.move)

    def _read_variation(self, token: Token, game: Game[Any], turn: list[tuple[Step, Node]], place: int) -> None:
        """The variation follows the move at this `place` of a turn, and `game` is at the turn's start."""
        try:
            movetext = gather(self._shapes.refine(tokens_inside(token, pgn=self._pgn), pgn=self._pgn))
            player = self._play(token, movetext, game, [step for step, _ in turn[:place]])
        except Misprint as misprint:
            self._keep_as_text(turn[place][1], token, misprint.problem)
            return
        self.warnings += (each._replace(message=f"in a variation: {each.message}") for each in player.warnings)
        steps, shared = player.steps, 0
        while shared + 1 < min(len(steps), len(turn)) and _repeats(steps[shared], turn[shared][1]):
            shared += 1
        parent = turn[shared][1].parent
        assert parent
        nodes = _append(parent, steps[shared:])
        nodes[0].starting_comments = movetext.opening.comments
        nodes[0].nags[:0] = movetext.opening.nags
        if movetext.result and movetext.result.text != "*":
            nodes[-1].comments.append(movetext.result.text)
        self._read_variations(game.fork(), steps, [*(node for _, node in turn[:shared]), *nodes])

    def _play(self, token: Token, movetext: Movetext, game: Game[Any], earlier: list[Step]) -> Player:
        """One with a number replaces the whole turn, and one without replaces the last move; or else the other way."""
        if not movetext.groups or movetext.opening.variations:
            raise Misprint(token.line, "it doesn't begin with a move")
        beginnings = [[], earlier] if movetext.groups[0].number else [earlier, []]
        failures: list[tuple[int, Misprint]] = []
        for beginning in beginnings if earlier else [earlier]:
            player = self._player.at(game.fork())
            for step in beginning:
                player.game.push(step.move)
                player.steps.append(step._replace(notes=Notes()))
            try:
                play_line(movetext.groups, player, pgn=self._pgn)
            except Misprint as misprint:
                failures.append((len(player.steps) - len(beginning), misprint))
            else:
                if len(player.steps) > len(beginning):
                    return player
                failures.append((0, Misprint(token.line, "it has no move")))
        raise max(failures, key=lambda failure: failure[0])[1]

    def _keep_as_text(self, node: Node, token: Token, problem: Problem) -> None:
        node.unread_variations.append(escape_variation(token.text))
        self.warnings.append(
            Problem(problem.line, f"a variation is kept as text: {problem.message}", word=problem.word)
        )


def _repeats(step: Step, node: Node) -> bool:
    return step.text == node.text and step.notes == Notes()


def _append(node: Node, steps: Sequence[Step]) -> list[Node]:
    nodes = []
    for step in steps:
        node = node.append(step.side, step.text, step.notation)
        node.nags, node.comments = list(step.notes.nags), list(step.notes.comments)
        nodes.append(node)
    return nodes
