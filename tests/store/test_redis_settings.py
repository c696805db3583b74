import subprocess

import pytest
from pydantic import ValidationError

from tabletopo.redis_settings import parse_redis_url
from tabletopo.settings import Settings
from tests.servers import TABLETOPO, environment, free_port

CLUSTER = {"redis_cluster": True}
SENTINEL = {"redis_sentinel_service": "main"}


@pytest.mark.parametrize(
    ("url", "others", "cause"),
    [
        ("localhost:6379", {}, "write it as"),
        ("redis:hunter2", {}, "write it as"),
        ("redis://:hunter2@host:port", {}, "write it as"),
        ("redis://:hunter2@host:99999", {}, "write it as"),
        ("redis://:hunter2@a..b", {}, "write it as"),
        ("redis://:hunter2@a b", {}, "write it as"),
        ("redis://:hunter2@[::1", {}, "write it as"),
        ("redis://:hunter2/x@host", {}, "percent-encode"),
        ("redis://:1#hunter2@host", {}, "percent-encode"),
        ("unix://", {}, "write it as"),
        ("redis://:hunter2@host/main", {}, "database's number"),
        ("redis://host?db=-1", {}, "negative"),
        ("redis://host?db=main", {}, "'db'"),
        ("redis://:1?hunter2=x@host", {}, "unknown option"),
        ("redis://host?decode_responses=true", {}, "unknown option"),
        ("redis://host?protocol=4", {}, "2 or 3"),
        ("redis://host?max_connections=0", {}, "above 0"),
        ("redis://host?ssl_cert_reqs=none", {}, "rediss://"),
        ("rediss://host?ssl_cert_reqs=maybe", {}, "TLS"),
        ("rediss://host?ssl_colour=red", {}, "TLS"),
        ("rediss://host?ssl_ca_certs=/no/such/file", {}, "cannot be loaded"),
        ("redis://a,b", {}, "several hosts"),
        ("redis://host/1", CLUSTER, "only database 0"),
        ("unix:///run/redis.sock", CLUSTER, "Unix socket"),
        ("redis://host", CLUSTER | SENTINEL, "both"),
        (None, SENTINEL, "must name the Sentinels"),
    ],
)
def test_a_bad_url_is_refused_with_its_cause_and_without_its_password(url, others, cause):
    with pytest.raises(ValidationError, match=cause) as refused:
        Settings(redis_url=url, **others)
    assert "hunter2" not in str(refused.value)


def test_several_hosts_share_the_rest_of_a_url():
    url = parse_redis_url("redis://me:a%2Cb@one,[::1]:7001,two:7002/3?client_name=x", default_port=7000)
    assert url.addresses == [("one", 7000), ("::1", 7001), ("two", 7002)]
    assert url.options == {"ssl": False, "username": "me", "password": "a,b", "db": 3, "client_name": "x"}


def test_a_server_does_not_start_on_a_bad_url():
    command = [*TABLETOPO, "serve", "--port", str(free_port())]
    variables = environment(redis_url="redis://127.0.0.1:1?colour=red")
    run = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=60)
    assert run.returncode == 1
    assert "TABLETOPO_REDIS_URL" in run.stderr
    assert "unknown option" in run.stderr
