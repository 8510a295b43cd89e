"""Reading Tiled maps.

`normalise` turns any map into the one plain form that pytmx reads correctly, and `parsing` has
pytmx read that into a `ParsedMap`. `terrain`, `markers` and `looks` build the board, the spawns and
zones, and the art from it.
"""

from skirmish.files.tiled.markers import Marker
from skirmish.files.tiled.reader import TiledBoard, read_map

__all__ = ["Marker", "TiledBoard", "read_map"]
