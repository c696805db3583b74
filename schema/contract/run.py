"""Contract tests of any Tabletopo server. This folder needs only `pip install schemathesis`, and can be copied."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
# schemathesis runs every check unless told otherwise.
SUITES = {
    "rest": ["/openapi.json", "--phases", "examples,fuzzing"],
    "sessions": ["/openapi.json", "--phases", "stateful", "--include-tag", "Sessions"],
    "graphql": ["/graphql", "--checks", "refused_and_not_crashed"],
}


def passes(suite: str, url: str, examples: int, further_options: list[str]) -> bool:
    path, *options = SUITES[suite]
    command = [sys.executable, "-m", "schemathesis.cli", "--config-file", str(HERE / "schemathesis.toml")]
    command += ["run", url.rstrip("/") + path, *options, "--max-examples", str(examples)]
    command += ["--generation-database", "none", "--suppress-health-check", "all", *further_options]
    environment = os.environ | {"SCHEMATHESIS_HOOKS": str(HERE / "hooks.py")}
    return subprocess.run(command, env=environment, check=False).returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Any other option goes to `schemathesis run`.")
    parser.add_argument("url", help="the server's origin, such as http://127.0.0.1:8000")
    parser.add_argument("--suite", choices=SUITES, action="append", help="may be repeated; left out, all")
    parser.add_argument("--examples", type=int, default=10, help="for each operation")
    asked, further_options = parser.parse_known_args()
    suites = asked.suite or list(SUITES)
    failed = [suite for suite in suites if not passes(suite, asked.url, asked.examples, further_options)]
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
