"""Scoring positions."""
