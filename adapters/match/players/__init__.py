"""The engines of a match, whichever protocol they speak, and the files that they play with."""
