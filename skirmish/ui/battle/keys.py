"""The battle's keys. Answers take the digits, and the arrows and Enter work the board."""

from skirmish.ui.keys import Shortcut

HOLD = Shortcut("battle.hold", "h", "Hold: end the figure's round")
HOLD_ALL = Shortcut("battle.hold-all", "shift+h", "Hold all, for this round")
ORDERS = Shortcut("battle.orders", "g", "Give orders to several figures")
TAKE_BACK = Shortcut("battle.take-back", "b", "Take back all orders")
NEXT_TARGET = Shortcut("battle.next-target", "t", "Cursor to the next target")
CAST = Shortcut("battle.cast", "c", "Cast a spell")
MORE = Shortcut("battle.more", "m", "More manoeuvres")
NARRATE = Shortcut("battle.narrate", "n", "Add a line of narration")
UNDO = Shortcut("battle.undo", "u", "Undo")
HINT = Shortcut("battle.hint", "i", "Hint")
PEEK = Shortcut("battle.peek", "p", "Peek at your cards, while held")
OBJECTIVES = Shortcut("battle.objectives", "o", "Briefing and objectives")
SPEED = Shortcut("battle.speed", "x", "Change the speed of animations")
CHAT = Shortcut("battle.chat", "y", "Chat, when playing a friend")
ROLL = Shortcut("battle.roll", "r", "Referee: let the game roll")
ROLL_THE_REST = Shortcut("battle.roll-the-rest", "shift+r", "Referee: let it roll the rest")
RULINGS = Shortcut("battle.rulings", "j", "Referee: make rulings")
QUICK_SAVE = Shortcut("battle.quick-save", "f5", "Quick-save")
SAVE = Shortcut("battle.save", "ctrl+s", "Save")

PAN_UP = Shortcut("board.up", "w", "Pan up")
PAN_LEFT = Shortcut("board.left", "a", "Pan left")
PAN_DOWN = Shortcut("board.down", "s", "Pan down")
PAN_RIGHT = Shortcut("board.right", "d", "Pan right")
ZOOM_IN = Shortcut("board.zoom-in", "e", "Zoom in")
ZOOM_OUT = Shortcut("board.zoom-out", "q", "Zoom out")
FIT = Shortcut("board.fit", "f", "Fit the board")

CAMERA = (PAN_UP, PAN_LEFT, PAN_DOWN, PAN_RIGHT, ZOOM_IN, ZOOM_OUT, FIT)
SHORTCUTS = (
    HOLD,
    HOLD_ALL,
    ORDERS,
    TAKE_BACK,
    NEXT_TARGET,
    CAST,
    MORE,
    NARRATE,
    UNDO,
    HINT,
    PEEK,
    OBJECTIVES,
    SPEED,
    CHAT,
    ROLL,
    ROLL_THE_REST,
    RULINGS,
    QUICK_SAVE,
    SAVE,
    *CAMERA,
)
