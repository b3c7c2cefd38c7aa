"""Game records as trees: reading them as `heterodox replay` does, and writing PGN. All of `__all__` is public."""

from heterodox.adapters.records.problems import Problem
from heterodox.adapters.records.reader import Reading, read_file, read_records
from heterodox.adapters.records.tree.pgn import write_pgn
from heterodox.adapters.records.tree.record import Node, Record

__all__ = ["Node", "Problem", "Reading", "Record", "read_file", "read_records", "write_pgn"]
