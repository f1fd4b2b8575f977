"""Writes tracking data and its expected passes into the warehouse."""

from warehouse.tracking.build import TrackingSummary, add_tracking
from warehouse.tracking.pictures import PassPicture, pass_picture

__all__ = ["PassPicture", "TrackingSummary", "add_tracking", "pass_picture"]
