"""What the drawing board does to a character, with no window."""
