"""The history of everyone's resistances, as data for a plot."""
