"""Reading Tiled maps.

`normalise` turns any map into the one plain form that pytmx reads rightly, `parsing` has pytmx
read it into a `Plan`, and `terrain`, `markers` and `looks` take the battle's parts from that.
"""

from skirmish.files.tiled.markers import Marker
from skirmish.files.tiled.reader import TiledBoard, read_map

__all__ = ["Marker", "TiledBoard", "read_map"]
