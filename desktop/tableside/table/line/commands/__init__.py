"""The commands of the line that every game shares, a module for each subject."""
