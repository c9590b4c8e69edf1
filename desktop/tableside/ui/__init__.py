"""Everything that uses Qt."""

import builtins

import PySide6.QtCore  # noqa: F401

# PySide reads the source of every later import, for the sake of `from __feature__`, which we never use.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
