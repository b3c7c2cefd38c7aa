"""Teaching a network by self-play: playing, fitting and gating. Private: `heterodox train` is its interface."""
