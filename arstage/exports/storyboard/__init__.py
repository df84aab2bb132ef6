"""The storyboard: a frame for each beat, as a PDF or a web page."""
