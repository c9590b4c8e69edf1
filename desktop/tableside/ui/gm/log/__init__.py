"""The dock that the log shares with the scene notes, and with the hints of a demo."""
