"""What every window builds on: the theme, fonts, settings, keys and plain text."""
