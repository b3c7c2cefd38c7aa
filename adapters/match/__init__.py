"""Engine matches: settings, openings, the referee, statistics, and where the games are played and kept."""
