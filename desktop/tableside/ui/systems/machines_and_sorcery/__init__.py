"""The forms of Machines and Sorcery."""
