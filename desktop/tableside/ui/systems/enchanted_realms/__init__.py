"""The forms of Enchanted Realms."""
