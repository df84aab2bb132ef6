"""Checks that this computer can run arstage, and says what to do where it cannot. `rounds.examine` is the way in."""
