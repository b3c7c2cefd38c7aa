"""What a match has found so far, and the screen and the files that it goes to."""
