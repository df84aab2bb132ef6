"""The Apprentice tab."""
