"""The Log and Notes panels."""
