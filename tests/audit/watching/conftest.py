import pytest

from audit.watching import checks
from tests.probation.conftest import clock, errand_job, scene  # noqa: F401


@pytest.fixture
def office(committed_db, scene):  # noqa: F811
    """An office with some history, which has just passed its check."""
    scene.approved()
    assert checks.check_fully().findings == []
    return scene
