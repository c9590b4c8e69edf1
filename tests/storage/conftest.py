import pytest

from tests.storage.samples import create, hit


@pytest.fixture
def path(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick" / "Night #1 100% ä.tableside"


@pytest.fixture
def campaign(path):
    with create(path) as campaign:
        yield campaign


@pytest.fixture
def played(path):
    """The path of a closed campaign with three hits in it."""
    with create(path) as campaign:
        campaign.wait_for_recovery_copy()
        hit(campaign, 3)
    return path
