"""Redis as it is run in earnest: with users, replicas, Sentinels, a Cluster, and a proxy that moves an address."""

import asyncio
import re
import socket
import socketserver
import subprocess
import threading
from contextlib import AsyncExitStack, ExitStack, contextmanager, suppress

import redis

from tabletopo.settings import Settings
from tabletopo.store.opening import open_store
from tests.servers import ROOT, Redis, eventually, free_port, program

QUICK_SYNC = ("--repl-diskless-sync-delay", "0")


def play(scenario, *settings):
    """Runs an async scenario with a store opened from each of the settings."""

    async def whole():
        async with AsyncExitStack() as stack, asyncio.timeout(40):
            stores = [open_store(Settings(**fields)) for fields in settings]
            for store in stores:
                stack.push_async_callback(store.close)
            await scenario(*stores)

    asyncio.run(whole())


def manuals_rights():
    manual = (ROOT / "docs/operating.md").read_text()
    return re.search(r"^user tabletopo on >\S+ (.*)$", manual, re.MULTILINE)[1].split()


def add_user(server, name, *changes):
    """The URL of a new user who has the rights that the manual gives, but for the changes."""
    server.command("ACL", "SETUSER", name, "reset", "on", ">p@ss/word", *manuals_rights(), *changes)
    return f"redis://{name}:p%40ss%2Fword@127.0.0.1:{server.port}"


def replication(server):
    with redis.Redis.from_url(server.url) as client:
        return client.info("replication")


def wait_until_replicating(replica):
    eventually(lambda: replication(replica).get("master_link_status") == "up")


def addresses(servers):
    return ",".join(f"127.0.0.1:{server.port}" for server in servers)


class Rig(ExitStack):
    """Several servers, all of which are stopped even if one fails to start."""

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self


class Cluster(Rig):
    """Three primaries, each with so many replicas. Its settings use the manual's user."""

    def __init__(self, folder, *options, replicas=0):
        super().__init__()
        self.replicas = replicas
        clustered = ("--cluster-enabled", "yes", "--cluster-node-timeout", "1500", *QUICK_SYNC, *options)
        user = ("--user", "tabletopo", "on", ">secret", *manuals_rights())
        self.nodes = [
            Redis(folder / f"node-{number}", *clustered, "--cluster-port", str(free_port()), *user)
            for number in range(3 * (1 + replicas))
        ]
        self.settings = {"redis_url": f"redis://tabletopo:secret@{addresses(self.nodes[:3])}", "redis_cluster": True}

    def start(self):
        for node in self.nodes:
            self.enter_context(node)
        create = ["--cluster", "create", *addresses(self.nodes).split(","), "--cluster-replicas", str(self.replicas)]
        subprocess.run([program("redis-cli"), *create, "--cluster-yes"], check=True, capture_output=True)
        self.wait_until_whole()
        for replica in self.nodes[3:]:
            wait_until_replicating(replica)

    def wait_until_whole(self):
        eventually(lambda: all(node.command("CLUSTER INFO")["cluster_state"] == "ok" for node in self.nodes))


class Sentinel(Redis):
    def __init__(self, folder, *lines):
        super().__init__(folder)
        folder.mkdir()
        (folder / "sentinel.conf").write_text("\n".join(["bind 127.0.0.1", f"port {self.port}", *lines, ""]))
        self.url = f"redis://:watchword@127.0.0.1:{self.port}"

    def start(self):
        command = [program("redis-server"), "sentinel.conf", "--sentinel"]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        eventually(lambda: self.command("PING"), redis.RedisError)
        return self


class Sentinels(Rig):
    """A primary and a Sentinel with a password of its own. If replicated, a replica and two more Sentinels."""

    SERVICE = "Tabletopo-Primary"

    def __init__(self, folder, replicated=True):
        super().__init__()
        self.folder, self.replicated = folder, replicated

    def start(self):
        user = ("--user", "tabletopo", "on", ">secret", *manuals_rights())
        self.primary = self.enter_context(Redis(self.folder / "primary", *QUICK_SYNC, *user))
        if self.replicated:
            following = ("--replicaof", "127.0.0.1", str(self.primary.port))
            self.replica = self.enter_context(Redis(self.folder / "replica", *QUICK_SYNC, *following, *user))
            wait_until_replicating(self.replica)
        count = 3 if self.replicated else 1
        lines = [
            "requirepass watchword",
            f"sentinel monitor {self.SERVICE} 127.0.0.1 {self.primary.port} {count // 2 + 1}",
            f"sentinel down-after-milliseconds {self.SERVICE} 1500",
            f"sentinel failover-timeout {self.SERVICE} 3000",
        ]
        self.sentinels = [self.enter_context(Sentinel(self.folder / f"sentinel-{n}", *lines)) for n in range(count)]
        for sentinel in self.sentinels:
            eventually(lambda sentinel=sentinel: self.view_of(sentinel)["num-other-sentinels"] == count - 1)
        self.settings = {
            "redis_url": f"redis://tabletopo:secret@{addresses(self.sentinels)}/1",
            "redis_sentinel_service": self.SERVICE,
            "redis_sentinel_password": "watchword",
        }

    def view_of(self, sentinel):
        with redis.Redis.from_url(sentinel.url) as client:
            return client.sentinel_master(self.SERVICE)


def _copy(source, target):
    with suppress(OSError):
        while data := source.recv(1 << 16):
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


class _Forwarding(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.target.port)) as upstream:
            threading.Thread(target=_copy, args=[upstream, self.request], daemon=True).start()
            _copy(self.request, upstream)


class _Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    block_on_close = False
    request_queue_size = 128


@contextmanager
def one_address(target):
    """A proxy whose `target` can be changed. As after a change in DNS, open connections stay where they were."""
    with _Proxy(("127.0.0.1", 0), _Forwarding) as proxy:
        proxy.target = target
        proxy.url = f"redis://127.0.0.1:{proxy.server_address[1]}"
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
