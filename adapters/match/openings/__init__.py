"""Where the games of a match start: in the shipped book's openings, after random turns, or as a file says."""
