"""The games whose turns are series of chess moves: Aussie, Scottish and Italian progressive chess, and Marseillais."""
