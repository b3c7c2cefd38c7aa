"""Two tabs on two servers play, write, undo, reload and restart in random orders. Nothing may be lost."""

import itertools
import random

import pytest
from support.gui_link import game
from support.library import Visitor

from heterodox.adapters.gui.library.library import Library
from heterodox.records import read_file
from heterodox.variants import new_game

RESULTS = ("1-0", "0-1", "1/2-1/2")
STEPS = 100


def lines_of(nodes):
    lines = []
    for node in nodes:
        lines.append((*lines[node["parent"]], node["move"]) if "parent" in node else ())
    return lines


def facts_in_file(path):
    """Each move, comment and result with its line, as the other commands read them."""
    (reading,) = read_file(path)
    assert not reading.problems
    record, facts = reading.record, set()
    waiting = [(record, ())]
    for node, line in waiting:
        texts = [*node.comments, *([record.result] if node is record.end() and record.result != "*" else [])]
        facts |= {(line, text) for text in ["move", *texts] if not text.startswith("From here on")}
        waiting += [(child, (*line, child.text)) for child in node.variations]
    return facts - {((), "move")}


def facts_on_page(nodes):
    facts = set()
    for node, line in zip(nodes, lines_of(nodes), strict=True):
        others = [result for result in RESULTS if any(result in text for text in node.get("remarks", []))]
        facts |= {(line, text) for text in ["move", *node.get("comments", []), node.get("result"), *others] if text}
    return facts - {((), "move")}


class TwoTabs:
    """A tab acts on the game as it last saw it, which may be long ago.

    A step may take away only what it is aimed at, and undoing it must bring that back.
    """

    def __init__(self, variant, folder):
        self.variant, self.folder, self.numbers = variant, folder, itertools.count()
        self.libraries = [Library(self.folder), Library(self.folder)]
        first = Visitor(self.libraries[0], start=game(variant))
        first.play(self.move_after((), 0))
        self.tabs = [first, Visitor(self.libraries[1], first.name)]
        self.facts = self.on_disk()
        self.undo, self.redo = [], []
        """For each change, the facts that it took away and those that it brought."""

    def step(self, rng):
        tab, where = rng.randrange(2), rng.choice([0, rng.randrange(30)])
        steps = {
            lambda: self.play(tab, where, rng.randrange(2)): 6,
            lambda: self.comment(tab, where, rng.random() < 0.5): 2,
            lambda: self.delete(tab, where): 2,
            lambda: self.play_in_what_came_back(tab, where): 1,
            lambda: self.promote(tab, where): 2,
            lambda: self.conclude(tab, rng.choice(RESULTS)): 1,
            lambda: self.reverse(tab, "undo"): 4,
            lambda: self.reverse(tab, "redo"): 4,
            lambda: self.bin(tab, rng.choice(["remove", "restore"])): 1,
            lambda: self.look_again(tab, rng.choice(["news", "news", "reload", "restart"])): 3,
        }
        rng.choices(list(steps), list(steps.values()))[0]()

    def on_disk(self):
        (path,) = [*self.folder.glob("*.pgn"), *self.folder.glob(".heterodox/bin/*.pgn")]
        return facts_in_file(path)

    def move_after(self, line, pick):
        position = new_game(self.variant)
        for text in line:
            position.push(position.parse_move(text))
        return position.move_text(list(position.legal_moves())[pick])  # few, so that lines are played again

    def line(self, tab, pick):
        lines = lines_of(self.tabs[tab].game["nodes"])
        return lines[-1 - pick % len(lines)]

    def after(self, *, may_lose=lambda fact: False, gains=()):
        """Returns what was lost and what was gained."""
        before, self.facts = self.facts, self.on_disk()
        assert [fact for fact in before - self.facts if not may_lose(fact)] == []
        assert set(gains) <= self.facts
        return before - self.facts, self.facts - before

    def changed(self, tab, lost, gained):
        last = self.tabs[tab].game.get("undo", {}).get("name")
        if last and last not in [name for name, *_ in self.undo]:
            self.undo, self.redo = [*self.undo, (last, lost, gained)], []
        else:
            assert not lost

    def play(self, tab, where, pick):
        line = self.line(tab, where)
        move = self.move_after(line, pick)
        self.tabs[tab].play(move, line)
        self.after(gains=[((*line, move), "move")])

    def comment(self, tab, where, rewrites):
        line, words, nodes = self.line(tab, where), f"note {next(self.numbers)}", self.tabs[tab].game["nodes"]
        shown = nodes[lines_of(nodes).index(line)].get("comments", []) if rewrites else []
        self.tabs[tab].comment(line, words, shown)
        lost, _ = self.after(may_lose=lambda fact: fact[0] == line and fact[1] in shown, gains=[(line, words)])
        self.changed(tab, lost, {(line, words)})

    def delete(self, tab, where):
        line = self.line(tab, where)
        self.tabs[tab].do("delete", line)
        self.changed(tab, *self.after(may_lose=lambda fact: line and fact[0][: len(line)] == line))

    def play_in_what_came_back(self, tab, where):
        """Chance alone seldom puts a move between an undo and its redo."""
        self.delete(tab, where)
        self.reverse(tab, "undo")
        self.play(tab, where, 1)
        self.reverse(1 - tab, "redo")

    def promote(self, tab, where):
        line = self.line(tab, where)
        self.tabs[tab].do("promote", line, depths=list(range(len(line))))
        self.changed(tab, *self.after())

    def conclude(self, tab, result):
        self.tabs[tab].do("result", result=result)
        lost, gained = self.after(may_lose=lambda fact: fact[1] in RESULTS)
        assert len(lost) <= 1 and f'[Result "{result}"]' in self.tabs[tab].pgn()
        self.changed(tab, lost, gained)

    def reverse(self, tab, kind):
        source, target = (self.undo, self.redo) if kind == "undo" else (self.redo, self.undo)
        name, taken, brought = source.pop() if source else (None, set(), set())
        self.tabs[tab].do(kind)
        lost, gained = self.after(may_lose=brought.__contains__, gains=taken)
        target += [(name, lost, gained)] if name else []

    def bin(self, tab, kind):
        self.tabs[tab].ask(kind)
        self.after()

    def look_again(self, tab, how):
        visitor = self.tabs[tab]
        if how == "restart":
            self.libraries[tab].__exit__()
            self.libraries[tab] = Library(self.folder)
        if how != "news":
            visitor = self.tabs[tab] = Visitor(self.libraries[tab], visitor.name)
        elif news := visitor.desk.news():
            visitor.game = news["game"]
        assert facts_on_page(visitor.game["nodes"]) == self.facts


@pytest.mark.parametrize(("variant", "seed"), [("chess", 1), ("chess", 2), ("progressive", 3)])
def test_no_move_comment_or_result_is_ever_lost(folder, variant, seed):
    tabs, rng = TwoTabs(variant, folder), random.Random(seed)
    try:
        for _ in range(STEPS):
            tabs.step(rng)
        while tabs.undo:
            tabs.reverse(0, "undo")
    finally:
        for library in tabs.libraries:
            library.__exit__()
