"""The subcommands. Each module reads its arguments and calls the layer that does the work."""
