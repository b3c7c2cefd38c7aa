"""A tab's dealings with a library, with no server or browser between."""

import uuid

from heterodox.adapters.gui.messages import Envelope
from heterodox.adapters.gui.server.desk import Desk

from .gui_link import game


class Visitor:
    """It is at one game, as a tab is."""

    def __init__(self, library, name=None, start=None):
        self.desk, self.name, self.start = Desk(library), name or str(uuid.uuid4()), start or game()
        self.open(self.name)

    def ask(self, kind, **request):
        return self.desk.answer(Envelope(1, {"ask": kind, "name": self.name} | request).request())

    def open(self, name):
        self.name = name
        self.game = self.ask("open")["game"]
        if self.game:
            self.start = {key: self.game[key] for key in ("variant", "settings", "start")}
        return self

    def do(self, kind, line="", **edit):
        sent = self.start | {"moves": line.split() if isinstance(line, str) else line}
        answer = self.ask("change", game=sent, edit={"kind": kind} | edit)
        self.game = answer["game"]
        return answer

    def play(self, moves, line="", **edit):
        return self.do("play", line, moves=moves.split(), **edit)

    def comment(self, line, words, shown=(), typed="", burst=None):
        return self.do("comment", line, words=words, shown=list(shown), typed=typed, burst=burst or str(uuid.uuid4()))

    def load(self, pgn):
        self.do("extend", pgn=pgn)
        return self.open(self.name)

    def pgn(self):
        """On one line."""
        return " ".join(self.ask("pgn", game=self.start | {"moves": []})["text"].split())

    def movetext(self):
        return self.pgn().rpartition('"] ')[2]

    def listed(self, **request):
        return self.ask("list", rescan=True, **request)["games"]

    def find(self, words):
        (row,) = self.listed(words=words)
        return self.open(row["name"])
