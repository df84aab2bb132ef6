"""One body: its skeleton, skin, splines and gait."""
