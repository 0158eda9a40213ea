import pytest

from benchmarks import _services
from tests.operations.hosts import Bucket, Database, Host


@pytest.fixture(scope="session")
def postgres():
    with _services.postgres() as server:
        yield server


@pytest.fixture(scope="session")
def s3():
    with _services.s3() as server:
        yield server


@pytest.fixture
def redis():
    with _services.redis() as server:
        yield server


@pytest.fixture
def database(postgres):
    return Database(postgres)


@pytest.fixture
def bucket(s3):
    return Bucket(s3)


@pytest.fixture
def host(tmp_path):
    """`host(name, **environment)` is a new one."""
    made = []

    def make(name, **environment):
        made.append(Host(tmp_path / name, **environment))
        return made[-1]

    yield make
    for each in made:
        each.kill()
