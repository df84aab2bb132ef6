"""The pose editor, without its window."""
