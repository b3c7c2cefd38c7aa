"""Playing one game: the rules, the clocks, adjudication, and what is written down."""
