"""The one camera loop, for the window and the command line alike."""
