"""Flag Grid: stones move as far as their row or column is populous, and race to carry the flag home."""
