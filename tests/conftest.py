import pytest
from hypothesis import settings

from tests.clients import Graph, Rest
from tests.servers import Redis, Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert running.crashes() == []


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as running:
        yield running


@pytest.fixture
def http(server):
    return server.http


@pytest.fixture
def rest(http):
    return Rest(http)


@pytest.fixture(params=[Rest, Graph])
def api(request, http):
    """Each transport in turn."""
    return request.param(http)
