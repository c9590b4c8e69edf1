"""Rolling, correcting, ruling on and saving a roll, written once for every game."""
