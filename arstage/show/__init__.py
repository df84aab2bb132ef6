"""The saved document and the edits that can be made to it."""
