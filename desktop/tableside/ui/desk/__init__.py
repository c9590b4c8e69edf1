"""All that a game's own display may know of the GM's window."""
