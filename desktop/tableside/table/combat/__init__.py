"""A game's rules as a forecast of a whole fight asks for them."""
