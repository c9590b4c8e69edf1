"""Turns a `PlayerView` into a scene. Each module lays out one part of the picture."""
