"""Running and checking a tournament without a server."""

import operator
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from tabletopo.cli.console import Tables, context_for, given, json_of, read_model, say, warn, write
from tabletopo.faults import refusal, validated
from tabletopo.formats.event_sheets import bound, seed_list, sheet_tasks
from tabletopo.operations import tournaments
from tabletopo.operations.workshop import process_pool
from tabletopo.packs.decoding import decode
from tabletopo.tournaments.documents import Announcement, Reveal, Tournament


def tournament(
    file: Annotated[Path, Argument(help="The event, as YAML or JSON.")],
    output: Annotated[
        Path | None, Option("--output", "-o", help="The folder to write. Left out, the file's name.")
    ] = None,
    beacon: Annotated[str | None, Option(help="The announced public value, once it is out.")] = None,
    round: Annotated[int | None, Option(help="Print only this round.")] = None,
    paper: Annotated[str | None, Option(help="a4 or letter.")] = None,
    units: Annotated[str | None, Option(help="in or cm.")] = None,
    base_url: Annotated[str | None, Option(help="The service's public address, for QR codes.")] = None,
    tables: Tables = None,
) -> None:
    """Plan an event, and write its announcement, its reveals and its sheets."""
    context, folder = context_for(tables), output or file.parent / f"{file.stem}{'' if file.suffix else '-files'}"
    event, kept = read_model(file, Tournament, context), folder / "secret.txt"
    secret = event.secret or (decode(kept.read_bytes())[0].strip() if kept.exists() else None)
    options = given(
        secret=secret,
        beacon=beacon,
        round=round,
        paper=paper,
        units=units,
        baseUrl=base_url or context.settings.public_url,
    )
    request = validated(tournaments.SheetsRequest, event.model_dump() | options)
    hall = tournaments.hall_of(context, request)
    plan = tournaments.planned(request, hall)
    folder.mkdir(parents=True, exist_ok=True)
    if plan.secret:
        kept.touch(mode=0o600)
        kept.write_text(plan.secret + "\n")
        say(f"Made a secret, and kept it in {kept}. Without it, the boards cannot be made again.")
    for warning in plan.warnings:
        warn(warning)
    announcement = folder / "announcement.json"
    changed = announcement.exists() and read_model(announcement, Announcement, context) != plan.announcement
    if changed and request.beacon:
        message = f"The settings or the secret are no longer those of {announcement}, and the beacon is already out."
        raise refusal("invalid", f"{message} Put them back, or announce anew with a later beacon.")
    if changed or not announcement.exists():
        announcement.write_bytes(json_of(plan.announcement))
        say(f"{'The event has changed. ' * changed}Publish {announcement} now.")
    if not plan.rounds:
        say("Run this again with --beacon once that value is out.")
        return
    rounds = tournaments.printable_rounds(request.but(secret=secret or plan.secret), hall)
    for each in plan.rounds:
        (folder / f"reveal-{each.number}.json").write_bytes(json_of(each.reveal))
    (folder / "seeds.csv").write_bytes(seed_list(event.name, plan.rounds, request.origin).content)
    tasks = list(sheet_tasks(hall, rounds, request))
    with (
        process_pool(context.settings.processes) as pool,
        typer.progressbar(pool.map(operator.call, tasks), len(tasks), "Drawing", file=sys.stderr) as parts,
    ):
        pages = [page for part in parts for page in part]
    sheets = folder / (f"sheets-round-{round}.pdf" if round else "sheets.pdf")
    sheets.write_bytes(bound(event.name, pages).content)
    say(f"Print {sheets} ({len(pages)} pages). Publish each reveal when its round begins, and keep the rest secret.")


def verify(
    announcement: Annotated[Path, Argument(help="What was published before the event.")],
    reveal: Annotated[Path, Argument(help="What was published for the round.")],
    as_json: Annotated[bool, Option("--json", help="Print what the API would answer.")] = False,
    tables: Tables = None,
) -> None:
    """Check that a round was fixed when the event was announced. Exits with 1 if it was not."""
    context = context_for(tables)
    request = tournaments.VerifyRequest(
        announcement=read_model(announcement, Announcement, context), reveal=read_model(reveal, Reveal, context)
    )
    verdict = tournaments.verify.here(context, request)
    if as_json:
        write(json_of(verdict), None)
    if not verdict.valid:
        raise refusal("invalid", f"Not valid. {verdict.reason}")
    if as_json:
        return
    say(f"Valid: round {request.reveal.round} of {request.announcement.name} is as it was announced.")
    if source := request.announcement.beacon_source:
        say(f"Compare the beacon, {verdict.beacon}, with {source.source} at {source.time}.")
    for table in verdict.tables:
        say(f"Table {table.number}: {table.link or table.seed}")
