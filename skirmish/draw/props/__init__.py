"""The things on the table beside the miniatures. Pictures are shared: copy one to change it."""

from skirmish.draw.props.anatomy import body, part_centre
from skirmish.draw.props.badges import BADGES, badge, sign_of, window_icon
from skirmish.draw.props.cards import card, card_back, suit
from skirmish.draw.props.dice import die

__all__ = [
    "BADGES",
    "badge",
    "body",
    "card",
    "card_back",
    "die",
    "part_centre",
    "sign_of",
    "suit",
    "window_icon",
]
