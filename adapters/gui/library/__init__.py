"""The user's games: a folder of PGN files, and an index of them. Several servers may share one."""
