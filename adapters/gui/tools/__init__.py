"""The tools behind the panels: views, pasting, typing, hints, the editor, the explorer, solver and review."""
