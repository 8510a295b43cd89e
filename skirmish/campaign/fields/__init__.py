"""Generated maps, put together from the designed pieces in `assets/fields/`.

`layout` lays pieces on a `Sketch`, `roads` and `zones` finish it, `tiling` picks its tiles, and
`tmx` writes them as a Tiled map.
"""

from skirmish.campaign.fields.designs import COUNTRIES, IDEAS
from skirmish.campaign.fields.field import GRIDS, Field, make_field

__all__ = ["COUNTRIES", "GRIDS", "IDEAS", "Field", "make_field"]
