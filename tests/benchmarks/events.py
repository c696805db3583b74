"""A club's standing event, from its spreadsheet to both PDFs, against 80 different sheets on generator 1."""

import os
from statistics import median

from tests.benchmarks.rig import LOAD_CORE, SERVER_CORE, report, timed
from tests.servers import ROOT, Server

SPREADSHEET = ROOT / "docs/examples/club.csv"
HALL = {"name": "Open", "tables": 16, "baseUrl": "https://terrain.example.org"}
THEMES = ["jungle", "fungal-forest", "underway", "putrid-pit", "deathburgh"]
RUNS = 3


def post(http, path, **content):
    return http.post(path, timeout=300, **content).raise_for_status()


def print_different_sheets(http, secret):
    rounds = [{"theme": theme} for theme in THEMES]
    post(http, "/v1/tournaments/sheets", json=HALL | {"secret": secret, "mode": "all-different", "rounds": rounds})


def print_standing_event(http, secret):
    """The players' pack shows every round, which is the most that it can hold."""
    stock = post(http, "/v1/collections", content=SPREADSHEET.read_bytes()).json()["stock"]
    event = HALL | {"secret": secret, "mode": "standing", "rounds": 5, "stock": stock, "stockOnly": True}
    post(http, "/v1/tournaments/plan", json={name: value for name, value in event.items() if name != "baseUrl"})
    post(http, "/v1/tournaments/sheets", json=event)
    post(http, "/v1/tournaments/handbook", json=event | {"publishAll": True})


def standing_event(folder):
    """Through a server on both cores. Each run has a new secret, so no answer or board is kept from the last."""
    os.sched_setaffinity(0, {SERVER_CORE, LOAD_CORE})
    standing, different = [], []
    with Server(folder, processes=2) as ours:
        for run in range(RUNS):
            different.append(timed(lambda run=run: print_different_sheets(ours.http, f"different {run}")))
            standing.append(timed(lambda run=run: print_standing_event(ours.http, f"standing {run}")))
    note = f"{median(standing):.1f} and {median(different):.1f} s"
    report("A standing event, to 80 sheets on generator 1", median(standing) / median(different), 1, note=note)
