"""Playing a game's tokens by the rules, as turns and variations."""
