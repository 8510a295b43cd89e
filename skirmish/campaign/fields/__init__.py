"""Generated maps, put together from the designed pieces in `assets/fields/`.

`layout` lays pieces on a `Sketch`, `roads` and `zones` finish it, `tiling` picks its tiles, and
`tmx` and `objects` write it as a Tiled map, which `saving` puts in a file.
"""

from skirmish.campaign.fields.designs import COUNTRIES, IDEAS
from skirmish.campaign.fields.field import GRIDS, Field, make_field

__all__ = ["COUNTRIES", "GRIDS", "IDEAS", "Field", "make_field"]
