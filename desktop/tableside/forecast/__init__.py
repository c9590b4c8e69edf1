"""How a whole fight is likely to end, found by playing it many times with the game's own rules."""
