"""The Players see panel, the choice of display, and handouts."""
