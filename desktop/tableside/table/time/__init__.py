"""The order of play, turns, rounds and how long things last."""
