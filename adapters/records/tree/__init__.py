"""A record's tree of moves, and how it is written as PGN."""
