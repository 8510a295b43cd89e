"""A refused strike gives the true reason."""

import pytest

from skirmish import words
from tests.staging import state_on


@pytest.mark.parametrize(
    ("picture", "reason"),
    [
        ("A.........b", "b is out of range, even after a move. Step closer first."),
        ("A....b", "b is out of range from here. Move first."),
        ("ACb", "C is in the way."),
        ("A#b", "A wall is in the way."),
        ("A...CDb", "Other figures bar the way to b, or stop the move short."),
        ("A...Cb", "A move would bring b into range, but C is in the way."),
        ("A...#b", "A move would bring b into range, but a wall is in the way."),
        ("A..e..b", "Other figures bar the way to b, or stop the move short."),
    ],
)
def test_the_reason(picture, reason):
    cast = {name: {"weapons": ["mace"]} for name in picture if name.isalpha()}
    state = state_on(picture, **cast)
    assert words.why_no_strike(state, state.figures["A"], state.figures["b"]) == reason
