"""The searches, and what they share: the table, the clock and move ordering."""
