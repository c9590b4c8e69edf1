"""Choosing a game, and opening, making, editing and checking game files."""
