"""Turns a `PlayerView` into a canvas. Each module lays out one part of the picture."""
