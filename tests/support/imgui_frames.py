"""imgui with no window or renderer, worked by made-up events."""

from contextlib import contextmanager

from arstage.app.toolkit import imgui


class Frames:
    def __init__(self):
        self.draw = lambda: None

    def run(self, count=4):
        for _ in range(count):
            imgui.new_frame()
            self.draw()
            imgui.render()

    def type(self, text):
        imgui.get_io().add_input_characters_utf8(text)
        self.run()

    def press(self, key):
        for down in (True, False):
            imgui.get_io().add_key_event(key, down)
        self.run(6)

    def click(self, x, y, times=1):
        self.run(30)  # long enough after the last not to double it
        imgui.get_io().add_mouse_pos_event(x, y)
        for down in (True, False) * times:
            imgui.get_io().add_mouse_button_event(0, down)
        self.run(10)


@contextmanager
def imgui_frames(width=960, height=600):
    context = imgui.create_context()
    io = imgui.get_io()
    io.set_ini_filename(None)
    io.display_size, io.delta_time = imgui.ImVec2(width, height), 1 / 60
    io.backend_flags |= imgui.BackendFlags_.renderer_has_textures
    try:
        yield Frames()
    finally:
        imgui.destroy_context(context)
