"""The replay viewer's keys. The camera's are the battle's."""

from skirmish.ui.keys import Shortcut

PLAY = Shortcut("replay.play", "space", "Play or pause")
STEP_BACK = Shortcut("replay.step-back", ",", "Back one action")
STEP_ON = Shortcut("replay.step-on", ".", "On one action")
ROUND_BACK = Shortcut("replay.round-back", "[", "Back one round")
ROUND_ON = Shortcut("replay.round-on", "]", "On one round")
START = Shortcut("replay.start", "home", "To the start")
END = Shortcut("replay.end", "end", "To the end")
SLOWER = Shortcut("replay.slower", "z", "Slower")
FASTER = Shortcut("replay.faster", "x", "Faster")
VIEWPOINT = Shortcut("replay.viewpoint", "v", "See all, or what one side saw")
PLAY_ON = Shortcut("replay.play-on", "p", "Play on from here")
REVIEW = Shortcut("replay.review", "r", "Review the battle")
EXPORT = Shortcut("replay.export", "ctrl+e", "Export a GIF or a chronicle")

SHORTCUTS = (
    *(PLAY, STEP_BACK, STEP_ON, ROUND_BACK, ROUND_ON, START, END),
    *(SLOWER, FASTER, VIEWPOINT, PLAY_ON, REVIEW, EXPORT),
)
