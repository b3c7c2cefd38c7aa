"""Where the games of a match start: after random turns, or as a file says."""
