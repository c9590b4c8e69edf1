"""Giving rewards, the belongings of whoever is selected, and progress clocks."""
