"""Rosters as spreadsheets: files become grids, grids become characters, and back."""

SUFFIXES = (".csv", ".tsv", ".txt", ".md", ".xlsx", ".xlsm", ".ods")
