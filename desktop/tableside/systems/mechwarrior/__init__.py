"""MechWarrior, 2nd edition, with one table's house rules."""
