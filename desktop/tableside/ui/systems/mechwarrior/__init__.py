"""MechWarrior in the windows."""
