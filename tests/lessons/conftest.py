import pytest

from tests.lessons.pupil import Pupil
from tests.ui.conftest import app as app


@pytest.fixture
def pupil(app):
    return Pupil(app)
