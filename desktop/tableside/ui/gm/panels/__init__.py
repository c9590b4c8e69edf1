"""The six docks."""
