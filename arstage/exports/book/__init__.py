"""The prompt book, as a PDF."""
