"""SAMSARA: d12 contests that deal setbacks called checks."""
