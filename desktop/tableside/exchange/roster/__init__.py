"""Rosters as spreadsheets: files become grids, grids become characters, and back."""

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".ods")
