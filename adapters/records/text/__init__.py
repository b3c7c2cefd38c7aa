"""From a file's bytes to the tags and tokens of each game, before any rules are applied."""
