"""The cards, dialogs and keys around the board."""
