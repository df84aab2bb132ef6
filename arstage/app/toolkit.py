"""imgui and glfw, imported in the order that makes them share one GLFW library. Import both from here."""

from imgui_bundle import imgui

# isort: split
import glfw

__all__ = ["glfw", "imgui"]
