"""Lists and dialogs that open over a window."""
