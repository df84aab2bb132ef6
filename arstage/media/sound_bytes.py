"""A speech packed small enough to keep in a show, and unpacked at any pace without changing its pitch."""

import io
import math
from fractions import Fraction

import av

from arstage.media.sound import RATE, Converter, Samples, as_frame, joined, silence

_BITS_A_SECOND = 28_000
_TAIL = RATE // 5  # atempo drops the end of what it is given


def packed(samples: Samples, rate: int) -> bytes:
    """Mono, as Ogg Opus."""
    buffer = io.BytesIO()
    with av.open(buffer, "w", "ogg") as container:
        stream = container.add_stream("libopus", RATE, layout="mono", bit_rate=_BITS_A_SECOND)
        assert isinstance(stream, av.AudioStream)
        frame = as_frame(samples, rate)
        frame.pts, frame.time_base = 0, Fraction(1, rate)
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return buffer.getvalue()


def unpacked(data: bytes, stretch: float = 1.0) -> Samples:
    """Mono, and `stretch` times as long, up to 2. Empty if it cannot be read."""
    converter = Converter()
    try:
        with av.open(io.BytesIO(data), "r", "ogg") as container:
            frames = [as_frame(converter.convert(frame)[:1]) for frame in container.decode(audio=0)]
        return joined(frames if abs(stretch - 1) < 1e-6 else _stretched(frames, stretch), 1)
    except (av.FFmpegError, IndexError, ValueError):
        return silence(0, 1)


def _stretched(frames: list[av.AudioFrame], stretch: float) -> list[av.AudioFrame]:
    graph, steps = av.filter.Graph(), max(math.ceil(-math.log2(stretch)), 1)  # past 2, one step would skip samples
    graph.link_nodes(
        graph.add_abuffer(sample_rate=RATE, format="fltp", layout="mono", time_base=Fraction(1, RATE)),
        *(graph.add("atempo", f"{stretch ** (-1 / steps):.8f}") for _ in range(steps)),
        graph.add("abuffersink"),
    ).configure()
    for frame in [*frames, as_frame(silence(_TAIL, 1)), None]:
        graph.push(frame)
    stretched: list[av.AudioFrame] = []
    while True:
        try:
            pulled = graph.pull()
        except av.EOFError:
            return stretched
        assert isinstance(pulled, av.AudioFrame)
        stretched.append(pulled)
