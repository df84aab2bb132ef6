"""A scene as binary glTF 2.0, for Blender and the like. `scene.write_scene` is the way in."""
