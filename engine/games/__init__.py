"""A folder for each game: its kernel, its strings, its evaluation and what its search should know."""
