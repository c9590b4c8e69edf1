"""Campaign state and the actions that every game shares."""
