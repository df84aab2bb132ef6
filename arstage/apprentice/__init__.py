"""The Director's Apprentice: rules that propose moves, and explain them."""
