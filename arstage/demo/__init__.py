"""A simulated webcam, the model box it looks at, and a scene to play there."""
