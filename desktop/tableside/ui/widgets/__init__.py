"""Controls drawn in the app's own style."""
