"""Accuracy, speed and memory, each beside its baseline in the same run. Run with `python3 run.py bench`."""
