"""XBoard: the CECP front end, the picture that it keeps there, and the launcher."""
