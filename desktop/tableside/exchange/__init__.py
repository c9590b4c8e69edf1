"""What comes into the app or leaves it as a file: rosters, characters and the export."""
