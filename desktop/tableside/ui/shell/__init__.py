"""The application around the windows: start-up, files, faults and the welcome."""
