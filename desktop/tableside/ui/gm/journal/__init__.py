"""The Journal, and the reminder of where play left off."""
