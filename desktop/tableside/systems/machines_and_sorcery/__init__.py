"""Machines and Sorcery: a d20 and a bonus against a target, with reactions to everything."""
