"""Reading typed records and PGN, and writing PGN."""
