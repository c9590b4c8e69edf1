"""Forms that are built from declared fields."""
