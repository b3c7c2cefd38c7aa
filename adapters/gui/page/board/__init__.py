"""The board, which draws and reports gestures."""
