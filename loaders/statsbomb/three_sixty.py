"""A 360 file as tables."""

import numpy as np
import pyarrow as pa

from loaders.statsbomb.files import BadFileError, decode
from loaders.statsbomb.schema import Frame360


def frame_tables(content: bytes) -> dict[str, pa.Table]:
    frames = list({frame.event_uuid: frame for frame in decode(content, Frame360)}.values())
    if not frames:
        raise BadFileError("holds no frames")
    seen = [player for frame in frames for player in frame.freeze_frame or ()]
    numbers = np.arange(len(frames), dtype=np.int32)
    return {
        "frames_360": pa.table(
            {
                "frame_number": numbers,
                "event_id": [frame.event_uuid for frame in frames],
                "visible_area": pa.array([frame.visible_area for frame in frames], pa.list_(pa.float64())),
            }
        ),
        "frame_players_360": pa.table(
            {
                "frame_number": numbers.repeat([len(frame.freeze_frame or ()) for frame in frames]),
                "x": pa.array([player.location.x for player in seen], pa.float64()),
                "y": pa.array([player.location.y for player in seen], pa.float64()),
                "is_teammate": pa.array([player.teammate for player in seen], pa.bool_()),
                "is_actor": pa.array([player.actor for player in seen], pa.bool_()),
                "is_goalkeeper": pa.array([player.keeper for player in seen], pa.bool_()),
            }
        ),
    }
