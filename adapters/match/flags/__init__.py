"""The command line of a match: the table of flags, and reading it into settings."""
