"""A contest as it runs: its actors, their checks and points, and what it leaves behind."""
