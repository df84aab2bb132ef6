"""Key views kept in a show, so that the model is found at once the next time."""

from collections.abc import Sequence

import cv2
import numpy as np

from arstage.show.document import Camera, KeptView
from arstage.show.show import Show, asset_name
from arstage.stage.key_view import KeyView
from arstage.stage.pose import Pose


def with_key_views(show: Show, views: Sequence[KeyView]) -> Show:
    """These in place of any that it has. Give none when the stage frame changes, since their poses no longer hold."""
    old = {view.picture for view in show.document.key_views}
    assets, kept = {name: data for name, data in show.assets.items() if name not in old}, []
    for view in views:
        data = cv2.imencode(".jpg", view.grey, (cv2.IMWRITE_JPEG_QUALITY, 92))[1].tobytes()
        assets[asset_name(data)] = data
        pose = view.pose.vector().tolist()
        kept.append(
            KeptView(
                picture=asset_name(data), camera=Camera.of(view.lens), pose=pose, error_px=view.error_px, skew=view.skew
            )
        )
    return Show(show.document.changed(key_views=tuple(kept)), assets)


def key_views_of(show: Show) -> list[KeyView]:
    """Those that can be read: tracking works without them."""
    views = []
    for kept in show.document.key_views:
        grey = cv2.imdecode(np.frombuffer(show.assets[kept.picture] or b" ", np.uint8), cv2.IMREAD_GRAYSCALE)
        if grey is not None and grey.shape[::-1] == kept.camera.size:
            views.append(KeyView(grey, kept.camera.lens(), Pose.from_vector(kept.pose), kept.error_px, kept.skew))
    return views
