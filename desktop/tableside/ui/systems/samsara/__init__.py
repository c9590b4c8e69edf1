"""SAMSARA in the GM's window."""
