"""The tools behind the panels: views of the board, typed moves, hints, the editor, openings, the solver and reviews."""
