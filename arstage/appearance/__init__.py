"""What the real set looks like from a pose, and so what is in front of it and how it is lit."""
