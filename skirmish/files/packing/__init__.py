"""Making a pack: one zip of a scenario, a map or a campaign, and all that it names."""

from skirmish.files.packing.packer import Packed, pack_of, story_pack

__all__ = ["Packed", "pack_of", "story_pack"]
