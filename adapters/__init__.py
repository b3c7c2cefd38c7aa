"""The outside world: records, pictures, matches and GUIs. Private."""
