"""Tableside. Nothing in this package is a public Python API."""

__version__ = "0.2.0"
