"""From moves to a timed performance. Start at `performance.Performance`."""
