"""The most that any file may ask for, whether it is a map, a scenario or a saved battle.

A reader checks before it takes the time or the memory, and its refusal names the limit. A limit
may rise in a later release, but never fall: files that loaded must go on loading.
"""

MAX_BOARD_SIDE = 1_024  # cells
MAX_SIDES = 4
MAX_FIGURES = 2_000
MAX_NESTING = 64  # levels
MAX_UNPACKED = 256 * 2**20  # bytes of any one kind of thing, once unpacked or decoded

MAX_UNPACKED_TEXT = f"{MAX_UNPACKED // 2**20} MB"
