"""Random tables: how their text is read, where they are kept, and rolling on them."""
