"""What each level of detail spends on a frame."""

from typing import NamedTuple


class Detail(NamedTuple):
    samples: tuple[int, int]  # to a pixel, across and down. An upright figure has most of its edges across.
    fewer_samples: tuple[int, int]  # for a crowd, or under a soft camera's blur
    fine_from_px: float  # the height in the picture from which a figure may take its fine skin
    most_fine: int
    cell_px: int  # shadows are worked out this far apart, in a picture 720 high
    beam_cell_px: int  # and pools of light, whose edges show more
    silhouette_texels: int  # each way. With none, figures cast only their contact shadows.
    beam_texels: int
    blurs: bool


DETAILS = (
    Detail((1, 1), (1, 1), 0, 0, 8, 8, 0, 48, False),
    Detail((2, 1), (1, 1), 0, 0, 6, 6, 24, 64, True),
    Detail((2, 2), (2, 1), 340, 3, 5, 4, 36, 96, True),
    Detail((3, 3), (3, 3), 60, 100, 2, 1, 128, 256, True),
)
USUAL_DETAIL, FINEST = 2, 3  # those below the usual are for a slow machine, and the finest is for finishing
USUAL = DETAILS[USUAL_DETAIL]
