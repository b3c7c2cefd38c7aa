"""Reviews games: what each turn gave up, and what was better."""
