"""Whole games on their way in and out: as the page holds them, as they are pasted, and as they are downloaded."""
