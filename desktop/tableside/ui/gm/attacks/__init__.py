"""Prepared attacks in the window: on the card, on a sheet, and from Check."""
