"""The drawing board, on which a character is sketched."""
