"""What the GM gets ready before play: the library, encounters and rosters."""
