"""Running and checking a tournament without a server."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from tabletopo.cli.console import Tables, given, json_of, load_resources, read_model, say, warn, write
from tabletopo.cli.event_files import read_event
from tabletopo.cli.progress import process_pool, run_all, with_progress
from tabletopo.cli.saved_boards import save_board
from tabletopo.faults import quoted, refusal, validated
from tabletopo.maps.event_sheets import seed_list
from tabletopo.maps.lettering import font_warnings
from tabletopo.maps.rendering import SheetOptions
from tabletopo.operations import tournaments
from tabletopo.operations.printouts import (
    Handbook,
    HandbookRequest,
    Printout,
    PrintRequest,
    Sheets,
    boards_of,
    must_be_saved,
)
from tabletopo.operations.resources import Resources
from tabletopo.packs.decoding import decode
from tabletopo.tournaments.boards import TableBoard, by_round_and_table, with_saved_links
from tabletopo.tournaments.documents import Announcement, Reveal

SECRET_FILE = "secret.txt"
ANNOUNCEMENT_FILE = "announcement.json"
HANDBOOK_FILE = "handbook.pdf"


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
    revealed: Annotated[int | None, Option(help="How many rounds' maps the players' pack may show.")] = None,
    publish_all: Annotated[bool, Option("--publish-all", help="Show every round in the players' pack.")] = False,
    save_boards: Annotated[
        bool, Option("--save-boards", help="Save the boards that no link can hold on that service, for their QR codes.")
    ] = False,
    tables: Tables = None,
) -> None:
    """Plan an event, and write its announcement, its reveals, its sheets and its players' pack."""
    resources = load_resources(tables)
    folder = output or _folder_beside(file)
    options = validated(
        SheetOptions, given(paper=paper, units=units, baseUrl=base_url or resources.settings.public_url)
    )
    if save_boards and not options.origin:
        raise refusal("invalid", "--save-boards needs --base-url.")
    event, spreadsheet_warnings = read_event(file, resources, options.origin)
    flags = given(
        secret=event.secret or _kept_secret(folder),
        beacon=beacon,
        round=round,
        revealed=revealed,
        publishAll=publish_all,
    )
    request = validated(HandbookRequest, event.model_dump(exclude_unset=True) | options.model_dump() | flags)
    plan = tournaments.plan_with_warnings(request, tournaments.hall_of(resources, request))
    request = request.but(secret=request.secret or plan.secret)
    sheets = folder / (f"sheets-round-{round}.pdf" if round else "sheets.pdf")
    printouts: dict[Path, Printout[Any]] = {sheets: Sheets(resources, request)} if plan.rounds else {}
    # The round that the organiser prints is not thereby revealed.
    handbook = Handbook(resources, request.but(round=None))
    printouts[folder / HANDBOOK_FILE] = handbook

    folder.mkdir(parents=True, exist_ok=True)
    if plan.secret:
        _keep_secret(folder, plan.secret)
    slips = _on_earlier_run(folder, event.name, handbook.reveals[0], resources)
    for warning in (*spreadsheet_warnings, *plan.warnings, *slips):
        warn(warning)
    _announce(folder, plan.announcement, resources, beacon_is_out=bool(request.beacon))
    for planned in plan.rounds:
        (folder / f"reveal-{planned.number}.json").write_bytes(json_of(planned.reveal))
    if plan.rounds:
        (folder / "seeds.csv").write_bytes(seed_list(event.name, plan.rounds, request.origin).content)
    _print(printouts, request, resources.settings.processes, save_boards=save_boards)
    say(f"Give the players {folder / HANDBOOK_FILE}. It shows {_maps_in(handbook)}.")
    if plan.rounds:
        say(f"Print {sheets}. Publish each reveal when its round begins, and keep the rest secret.")
    else:
        say("Run this again with --beacon once that value is out.")


def _maps_in(handbook: Handbook) -> str:
    count = len(handbook.whole.rounds)
    if count == 0:
        return "no board until you say --revealed or --publish-all"
    return "the boards of round 1" if count == 1 else f"the boards of rounds 1 to {count}"


def _print(printouts: dict[Path, Printout[Any]], request: PrintRequest, processes: int, *, save_boards: bool) -> None:
    """Write each to its file. A board that several show is built once."""
    with process_pool(processes) as pool:
        built = run_all(pool, "Placing terrain", boards_of(list(printouts.values())))
        if save_boards:
            built = with_progress("Saving boards", (_saved(boards, request) for boards in built), len(built))
        boards = by_round_and_table(board for boards in built for board in boards)
        bindings = []
        for path, printout in printouts.items():
            drawn = run_all(pool, f"Drawing {path.name}", printout.page_tasks(boards))
            bindings.append(pool.submit(partial(printout.bind, request.name, request.paper, drawn)))
        files = with_progress("Making PDFs", (binding.result() for binding in bindings), len(bindings))
    for path, file in zip(printouts, files, strict=True):
        path.write_bytes(file.content)
    said = font_warnings(request.name)
    for warning in dict.fromkeys(warning for file in files for warning in file.warnings if warning not in said):
        warn(warning)
    if request.origin and any(must_be_saved(board.page_link, request.origin) for board in boards.values()):
        warn("For a QR code on every sheet, run this again with --save-boards.")


def _saved(boards: Sequence[TableBoard], request: PrintRequest) -> list[TableBoard]:
    """These have one arrangement of terrain, so each round's board is saved once."""
    origin = request.origin or ""
    unlinked = {board.round: board.layout for board in boards if must_be_saved(board.page_link, origin)}
    ids = {number: save_board(origin, layout, request.pack) for number, layout in unlinked.items()}
    return with_saved_links(boards, ids)


def _folder_beside(file: Path) -> Path:
    return file.with_suffix("") if file.suffix else file.with_name(f"{file.name}-files")


def _kept_secret(folder: Path) -> str | None:
    file = folder / SECRET_FILE
    if not file.exists():
        return None
    text, _ = decode(file.read_bytes())
    return text.strip()


def _keep_secret(folder: Path, secret: str) -> None:
    file = folder / SECRET_FILE
    file.touch(mode=0o600)
    file.write_text(secret + "\n")
    say(f"Made a secret, and kept it in {file}. Without it, the boards cannot be made again.")


def _on_earlier_run(folder: Path, event_name: str, reveal: Reveal, resources: Resources) -> Iterator[str]:
    """Where the folder shows a secret serving a second event, or a changed beacon. `reveal` is that of round 1."""
    announcement_file = folder / ANNOUNCEMENT_FILE
    reveal_file = folder / "reveal-1.json"
    if not (announcement_file.exists() and reveal_file.exists()):
        return
    earlier = read_model(reveal_file, Reveal, resources)
    if earlier.key != reveal.key:
        return
    earlier_name = read_model(announcement_file, Announcement, resources).name
    if earlier_name != event_name:
        yield (
            f"This has the secret of {quoted(earlier_name)}, whose reveals give its boards away. "
            "If it is another event, give it a secret and a folder of its own."
        )
    if earlier.beacon and reveal.beacon and earlier.beacon != reveal.beacon:
        yield f"The beacon was {earlier.beacon}, and is now {reveal.beacon}. Every board changes, so print them again."


def _announce(folder: Path, announcement: Announcement, resources: Resources, *, beacon_is_out: bool) -> None:
    """Write the announcement, unless the same one is there already."""
    file = folder / ANNOUNCEMENT_FILE
    news = ""
    if file.exists():
        if read_model(file, Announcement, resources).model_dump() == announcement.model_dump():
            return
        if beacon_is_out:
            message = f"The settings or the secret are no longer those of {file}, and the beacon is already out."
            raise refusal("invalid", f"{message} Put them back, or announce anew with a later beacon.")
        news = "The event has changed. "
    file.write_bytes(json_of(announcement))
    say(f"{news}Publish {file} now.")


def verify(
    announcement: Annotated[Path, Argument(help="What was published before the event.")],
    reveal: Annotated[Path, Argument(help="What was published for the round.")],
    as_json: Annotated[bool, Option("--json", help="Print what the API would answer.")] = False,
    tables: Tables = None,
) -> None:
    """Check that a round was fixed when the event was announced. Exits with 1 if it was not."""
    resources = load_resources(tables)
    request = tournaments.VerifyRequest(
        announcement=read_model(announcement, Announcement, resources), reveal=read_model(reveal, Reveal, resources)
    )
    verdict = tournaments.verify.here(resources, request)
    if as_json:
        write(json_of(verdict), None)
    if not verdict.valid:
        raise refusal("invalid", f"Not valid. {verdict.reason}")
    if as_json:
        return
    say(f"Valid: round {request.reveal.round} of {request.announcement.name} is as it was announced.")
    if request.announcement.disclosure:
        say(request.announcement.disclosure)
    source = request.announcement.beacon_source
    if source:
        say(f"Compare the beacon, {verdict.beacon}, with {source.source} at {source.time}.")
    for table in verdict.tables:
        say(f"Table {table.number}: {table.link or table.seed}")
