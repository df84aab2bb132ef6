"""Reads a figure that is drawn from the side: which stroke is which part, and where the joints are."""
