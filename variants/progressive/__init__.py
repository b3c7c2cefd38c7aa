"""Progressive chess, in its Aussie, Scottish and Italian forms: each series is one move longer than the last."""
