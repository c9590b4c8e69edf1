"""The self-test, which plays the real windows."""
