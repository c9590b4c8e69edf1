"""Evenings of play, their scenes, and the notes that outlast them."""
