"""Figures and their shadows, drawn into a frame. Start at `renderer.Renderer`."""
