"""The daemon: a session that owns the game, its UCI front end, and a client for it. Private."""
