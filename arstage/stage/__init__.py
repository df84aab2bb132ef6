"""The shared vocabulary: poses, lenses, marker layouts, sets and areas, in full-size stage metres."""
