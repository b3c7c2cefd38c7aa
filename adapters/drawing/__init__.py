"""Pictures of positions, and a page that steps through a game."""
