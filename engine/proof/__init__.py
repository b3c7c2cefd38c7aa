"""The solver: proves or rules out wins, in any game that has a kernel."""
