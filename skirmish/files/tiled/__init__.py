"""Reading Tiled maps.

`normalise` turns any map into the one plain form that pytmx reads correctly, and `parsing` has
pytmx read that into a `ParsedMap`. `terrain`, `markers` and `looks` build the board, the spawns and
zones, and the art from it. On a map made for another game, `guesses` reads its `marks`, `aids` sets
its markers apart, and `clues` tells where its characters walk.
"""

from skirmish.files.tiled.markers import Marker
from skirmish.files.tiled.reader import OpenedMap, TiledBoard, read_map

__all__ = ["Marker", "OpenedMap", "TiledBoard", "read_map"]
