"""A game as the server holds it: its tree, the edits that the page may ask for, their undoing, and its PGN."""
