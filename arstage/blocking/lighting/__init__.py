"""Stage lighting: cues as they are saved, read and told, and the light that they give at each moment."""
