"""Engine matches: `flags` make the settings, and the `runner` hands games to an executor and keeps their `results`."""
