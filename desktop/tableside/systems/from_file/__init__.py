"""Plays a game that a file describes."""
