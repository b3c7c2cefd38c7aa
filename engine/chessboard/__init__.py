"""The bitboards, move generator and evaluation that the games with chess pieces share."""
