"""Packs: zip files that hold a scenario, a map or a campaign, and all that it names.

A pack is never unpacked. Its members are read where they lie, by paths that lead through it, such
as `tale.zip/farm.toml`. `files/named.py` reads such paths, and `files/packing/` writes packs.
"""

from skirmish.files.packs.archive import SUFFIX, Pack, locate, open_pack, starts_as_a_zip
from skirmish.files.packs.contents import main_file

__all__ = ["SUFFIX", "Pack", "locate", "main_file", "open_pack", "starts_as_a_zip"]
