"""The pose editor."""
