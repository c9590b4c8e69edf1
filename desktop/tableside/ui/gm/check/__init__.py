"""The Check and Reaction chain panels."""
