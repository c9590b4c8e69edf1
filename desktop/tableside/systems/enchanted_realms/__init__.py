"""Enchanted Realms: pools of d20 against a Target Mark, read as a time or a degree."""
