"""The preparation window."""
