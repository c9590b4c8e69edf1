"""The table of commands, and what is built from it."""
