"""Damage, healing and temporary points, and the rolls that follow from them."""
