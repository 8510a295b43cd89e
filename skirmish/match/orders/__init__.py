"""Orders to figures, which answer their questions for as many rounds as they last.

They reach the battle as ordinary answers, so a save or a replay knows nothing of them.
"""

from skirmish.match.orders.kinds import (
    Assault,
    Delegate,
    FigureOrder,
    FigureOrders,
    March,
    Wait,
)

__all__ = ["Assault", "Delegate", "FigureOrder", "FigureOrders", "March", "Wait"]
