"""Aids drawn into the picture: names, paths, areas, the focus, and outlines of hidden figures."""
