"""From a picture to the camera's pose and its quality. Start at `tracker.Tracker`."""
