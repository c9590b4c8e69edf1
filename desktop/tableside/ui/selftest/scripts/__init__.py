"""A short stretch of play in each game's demo."""
