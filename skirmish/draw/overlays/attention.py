"""Which figures bear on the question now. They show everything, and the rest very little."""

from typing import NamedTuple, Self

from skirmish.draw.overlays.marks import Marks
from skirmish.draw.overlays.relations import Relations
from skirmish.draw.overlays.tags import Wearing
from skirmish.draw.props import sign_of
from skirmish.model.figure import Figure, Intent
from skirmish.model.references import FigureId
from skirmish.model.state import State

# Figures on the board.
_FEW = 4  # so few have room to show everything
_CROWD = 13


class Attention(NamedTuple):
    standing: int = 0
    """How many figures are on the board."""
    in_play: tuple[FigureId, ...] = ()
    """Those in the blow or the question, the one who acts first."""
    pointed: FigureId | None = None
    priced: frozenset[FigureId] = frozenset()
    """The targets that wear a chance, which takes the place of their score."""

    @classmethod
    def of(cls, marks: Marks, standing: int) -> Self:
        priced = frozenset(name for name, chance in marks.targets.items() if chance)
        return cls(standing, marks.in_play, marks.pointed, priced)

    @property
    def crowded(self) -> bool:
        return self.standing >= _CROWD

    @property
    def acting(self) -> FigureId | None:
        return self.in_play[0] if self.in_play else None

    @property
    def close(self) -> set[FigureId]:
        """Those that show everything."""
        return {name for name in (*self.in_play, self.pointed) if name}

    @property
    def figures(self) -> set[FigureId]:
        """All that it makes a difference to."""
        return self.close | self.priced

    def shows_all_of(self, name: FigureId) -> bool:
        return name in self.in_play or name == self.pointed or self.standing <= _FEW

    def wearing(
        self, state: State, figure: Figure, relations: Relations, *, stake: str | None
    ) -> Wearing:
        """`stake` is the badge of a figure that an objective names."""
        name, waits = figure.name, figure.name in state.waiting
        in_full = self.shows_all_of(name)
        badges = relations.badges(state, figure, in_full=in_full)
        badges = [badge for badge in badges if badge != "hurt"]  # the bar turns red for that
        signs = [sign_of(badge, figure) for badge in (badges if in_full else badges[:1])]
        holds = waits and figure.turn.intent == Intent()
        scored = name in self.in_play or (waits and (in_full or not self.crowded))
        return Wearing(
            score=scored and name not in self.priced,
            health=in_full or name in self.priced,
            badges=(*([stake] if stake else []), *["holds"] * holds, *signs),
            height=state.board.height_of(figure.cells),
        )
