"""Tableside. Nothing in this package is a public Python API."""

__version__ = "0.1.0"
