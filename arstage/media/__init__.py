"""Timed frames in, clips out."""
