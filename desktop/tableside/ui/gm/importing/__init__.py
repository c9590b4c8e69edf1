"""Rosters from spreadsheets."""
