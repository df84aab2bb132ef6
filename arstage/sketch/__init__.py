"""Pen strokes as moves and bodies."""
