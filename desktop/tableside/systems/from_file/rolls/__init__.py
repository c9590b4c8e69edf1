"""The kinds of roll that a game file declares."""
