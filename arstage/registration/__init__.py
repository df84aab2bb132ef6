"""Ties the real model to the virtual one: its lens, its markers, its pieces and what moves in it."""
