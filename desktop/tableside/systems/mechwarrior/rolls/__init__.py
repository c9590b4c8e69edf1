"""MechWarrior's kinds of roll, and what they share."""
