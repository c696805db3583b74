"""What the deployment's files must agree on. `make lint-deploy` checks their form."""

import re
import shlex

import pytest
import yaml

from tests.servers import ROOT, Redis

SERVICES = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]


def redis_arguments(deployment):
    if deployment == "compose":
        with_defaults = re.sub(r"\$\{\w+:-(\w+)\}", r"\1", SERVICES["redis"]["command"])
        return shlex.split(with_defaults)[1:]
    stateful_set = next(yaml.safe_load_all((ROOT / "deploy/kubernetes/redis.yaml").read_text()))
    return stateful_set["spec"]["template"]["spec"]["containers"][0]["args"]


@pytest.mark.parametrize("deployment", ["compose", "kubernetes"])
def test_redis_is_bounded_and_evicts_nothing(tmp_path, deployment):
    with Redis(tmp_path / "redis", *redis_arguments(deployment)) as redis:
        memory = redis.command("INFO", "memory")
    assert memory["maxmemory"] > 0
    assert memory["maxmemory_policy"] == "noeviction"


def test_the_proxy_is_the_only_way_in_and_the_only_one_trusted():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]
    (published,) = SERVICES["proxy"]["ports"]
    assert f"listen {published.split(':')[1]} " in (ROOT / "deploy/nginx.conf").read_text()
    trusted = SERVICES["tabletopo"]["environment"]["TABLETOPO_TRUSTED_PROXIES"]
    assert trusted == SERVICES["proxy"]["networks"]["front"]["ipv4_address"]
