"""The one form, which sets up any kind of roll from its declared controls."""
