"""A page that steps through a game. The pictures of positions come from `variants.drawing`."""
