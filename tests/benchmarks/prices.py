"""Each operation's price at its largest inputs, against the processor time that it takes."""

import math
from base64 import b64encode
from functools import partial
from statistics import fmean

from tabletopo.cli.console import load_resources
from tabletopo.faults import validated
from tabletopo.games.registry import PROCEDURES
from tabletopo.jobs import UNITS_PER_SECOND
from tabletopo.operations.answers import encoded
from tabletopo.operations.edits import MOST_EDITS
from tabletopo.operations.fetching import WORK_PER_LAYOUT_BYTE
from tabletopo.operations.registry import OPERATIONS
from tabletopo.operations.resources import pack_work
from tabletopo.operations.saving import WORK_PER_PARSED_CHARACTER
from tabletopo.sessions import snapshots
from tabletopo.sessions.beginning import Arrangements, begin
from tabletopo.sessions.reader import reading_work
from tabletopo.sessions.turns import Move
from tabletopo.work.processes import collect_seldom
from tests import worst_boards, worst_collections, worst_files, worst_rulings
from tests.benchmarks.rig import processor_time, report, tabletopo, timed
from tests.editing import reroll, turn

MARGIN = 3
RESOURCES = load_resources(None)
LARGEST_JUNGLE = worst_boards.WORST_LAYOUT_REQUESTS["largest jungle"]
LARGEST_CAVERN = worst_boards.WORST_LAYOUT_REQUESTS["largest cavern"]
LARGEST_EVENT = {"name": "Open", "secret": "s", "tables": 256, "mode": "all-different"}
LARGEST_EVENT["rounds"] = [{"theme": "jungle"}] * 20
FULL_FILES = (
    "xlsx: 100,000 rows",
    "csv: 60,000 rows",
    "markdown: 60,000 rows",
    "text: 60,000 rows",
    "html: 60,000 rows",
    "csv: halves side by side",
)


def job_of(name, fields):
    operation = OPERATIONS[name]
    return operation.plan(RESOURCES, validated(operation.request, fields))


def answer_of(name, fields):
    return job_of(name, fields).run().model_dump()


def largest_requests():
    """The operation, what is large about the request, and its fields."""
    yield "rolls", "10,000", {"table": "jungle", "count": 10_000}
    yield "diceRolls", "10,000 of 200 dice", {"expression": "200d6", "count": 10_000}
    yield "diceRolls", "10,000 of a long sum", {"expression": "+".join(["d6"] * 66), "count": 10_000}
    yield "diceRolls", "2,000 of 200 counted dice", {"expression": "200d6ro1!6>=4", "count": 2000}
    yield "diceRolls", "2,000 of 200 kept dice", {"expression": "200d6!!kh100", "count": 2000}
    yield "diceOdds", "of counted dice", {"expression": "700d6ro1>=4"}
    yield "diceOdds", "of exploding dice", {"expression": "40d6!"}
    yield "diceOdds", "of kept exploding dice", {"expression": "12d10!!kh6"}
    yield "diceOdds", "of a die that often explodes", {"expression": "d300!>=100"}
    yield "diceOdds", "of a long sum", {"expression": "800d6"}
    yield "diceOdds", "of kept dice", {"expression": "40d20kh20"}
    yield "tables", "all, searched", {"q": "a", "raised": False}
    yield "features", "all, searched", {"q": "a"}
    for name, fields in worst_boards.WORST_LAYOUT_REQUESTS.items():
        yield "layout", name, fields
    for wanted in ("png", "pdf", "uvtt"):
        yield "layoutFile", f"largest cavern as {wanted}", LARGEST_CAVERN | {"format": wanted}
    for wanted in ("png", "foundry"):
        drawing = {"layout": answer_of("layout", LARGEST_JUNGLE), "format": wanted}
        yield "renderLayout", f"largest jungle as {wanted}", drawing
    for name, build in worst_boards.WORST_LAYOUTS.items():
        yield "checkLayout", name, {"layout": build()}
    yield from largest_edits()
    stars = worst_rulings.layout(worst_rulings.stars())
    yield "move", "over 100 stars", worst_rulings.move(stars)
    yield "sight", "over 100 stars", worst_rulings.sight(stars)
    for operation, about, fields in worst_rulings.areas(answer_of("layout", LARGEST_JUNGLE)):
        yield operation, about, fields
    yield "plan", "256 tables, 20 rounds", LARGEST_EVENT
    plan = answer_of("plan", LARGEST_EVENT)
    yield "verify", "of the same", {"announcement": plan["announcement"], "reveal": plan["rounds"][0]["reveal"]}
    yield "checkPack", "50,000 entries", worst_rulings.pack_as_yaml(worst_rulings.long_tables())
    for name, build in worst_collections.WORST_SHEETS.items():
        yield "collection", name, {"text": build()}
    club = {"generator": 2, "stock": worst_collections.all_different(count=30), "mode": "standing"}
    yield "plan", "256 tables, 15,000 pieces", LARGEST_EVENT | club | {"rounds": [{"theme": "countryside"}] * 5}
    for name in FULL_FILES:
        yield "importTables", name, {"base64": b64encode(worst_files.WORST_FILES[name]()).decode()}


def largest_edits():
    jungle = answer_of("layout", LARGEST_JUNGLE)
    hills = [piece["id"] for piece in jungle["pieces"] if "hill" in piece["kind"]]
    clearings = [piece["id"] for piece in jungle["pieces"] if piece["kind"] == "clearing"]
    yield "editLayout", "largest jungle, no trails", {"layout": jungle | {"trails": []}, "edits": []}
    rerolls = [reroll(name, kind="clearing") for name in (clearings + hills)[:MOST_EDITS]]
    yield "editLayout", "largest jungle, 50 rerolls", {"layout": jungle, "edits": rerolls}
    woods = worst_boards.WORST_LAYOUTS["200 star woods apart"]()
    turns = [turn(piece["id"], 1) for piece in woods["pieces"][:MOST_EDITS]]
    yield "editLayout", "200 star woods, 50 turns", {"layout": woods, "edits": turns}
    kept = answer_of("layout", LARGEST_CAVERN)["pieces"][::2]
    yield "layout", "largest cavern, half kept", LARGEST_CAVERN | {"keep": kept, "seed": "other"}


def report_price(what, work, seconds):
    priced = work / UNITS_PER_SECOND
    factor = max(priced / seconds, seconds / priced)
    report(f"Price of {what}"[:58], factor, MARGIN, note=f"priced {priced:.3g} s, took {seconds:.3g} s")


def prices(folder):
    collect_seldom()
    for operation, about, fields in largest_requests():
        job = job_of(operation, fields)
        report_price(f"{operation}, {about}", job.work, processor_time(lambda job=job: encoded(job.run())))
    pack = worst_rulings.pack_as_json(worst_rulings.long_tables())
    seconds = processor_time(partial(job_of, "rolls", pack | {"table": "t0"}))
    report_price("an inline pack of 50,000 entries", pack_work([pack["pack"]]), seconds)
    session_prices("river", worst_rulings.river_session(), worst_rulings.crowded_battle())
    options = {key: value for key, value in LARGEST_JUNGLE.items() if key != "seed"}
    session_prices("jungle", {"procedure": "terrain-setup", "options": options}, [{"type": "finish"}] * 2)
    suggestion_prices("searched ruins", {"theme": "ruins"})
    suggestion_prices("large searched jungle", {"theme": "jungle", "generator": 2, "width": 240, "depth": 240})
    sheet_prices(folder)
    saving_prices(folder)


def suggestion_prices(name, options):
    """A set-up that is played by its first choices: for each sort of move, the mean price and the mean time."""
    request = validated(OPERATIONS["createSession"].request, {"procedure": "terrain-setup", "options": options})
    procedure = PROCEDURES[request.procedure]
    rules = procedure.plan(request.game_options(), RESOURCES.library, RESOURCES.limits)
    session = begin(procedure, rules.run, Arrangements(seed="seed"), RESOURCES.settings).session
    moves = {}
    while not session.finished:
        choice = session.position().choices[0]
        move = Move(session.id, "x", "x", choice.action, session.version, dry_run=False)
        play = partial(snapshots.play, session, choice.seat, move, 1)
        after = []
        seconds = processor_time(lambda play=play, after=after: after.append(play(most_work=math.inf)))
        moves.setdefault(choice.action.type, []).append((play(most_work=-1).work, seconds))
        (session,) = after
    for sort, measures in moves.items():
        report_price(f"act, {name} {sort}", *(fmean(column) for column in zip(*measures, strict=True)))


def session_prices(name, creation, actions):
    """Each action is by the next seat that has yet to finish."""
    request = validated(OPERATIONS["createSession"].request, creation)
    procedure = PROCEDURES[request.procedure]
    rules = procedure.plan(request.game_options(), RESOURCES.library, RESOURCES.limits)
    session = begin(procedure, rules.run, Arrangements(seed="seed"), RESOURCES.settings).session
    records = [session.last_record]
    for fields in actions:
        action = validated(OPERATIONS["act"].request, {"id": "x", "requestId": "x", "action": fields}).action
        move = Move(session.id, "x", "x", action, session.version, dry_run=False)
        seat = len(session.position().seating.finishing) + 1
        play = partial(snapshots.play, session, seat, move, 1)
        quote = play(most_work=-1)
        after = []
        seconds = processor_time(lambda play=play, after=after: after.append(play(most_work=math.inf)))
        (session,) = after
        records.append(session.last_record)
        is_the_slowest_of_its_kind = (fields["type"] != "fall" and not session.is_ending) or session.finished
        if is_the_slowest_of_its_kind:
            report_price(f"act, {name} {fields['type']}", quote.work, seconds)
    seconds = processor_time(partial(snapshots.replay, records, PROCEDURES, RESOURCES.limits))
    report_price(f"session, that {name} read anew", reading_work(records), seconds)


def sheet_prices(folder):
    """Sheets are shared out among processes, so they are timed through a server that has one."""
    event = LARGEST_EVENT | {"tables": 40, "rounds": [{"theme": "jungle"}, {"theme": "underway"}]}
    one_process = type(RESOURCES)(RESOURCES.settings.model_copy(update={"processes": 1}))
    job = OPERATIONS["sheets"].plan(one_process, validated(OPERATIONS["sheets"].request, event))
    with tabletopo(folder) as ours:
        seconds = timed(lambda: ours.http.post("/v1/tournaments/sheets", json=event, timeout=300).raise_for_status())
    report_price("sheets, 80 different ones", job.work, seconds)


def saving_prices(folder):
    """These wait for the store, so they are timed through a server."""
    board = {"layout": worst_boards.WORST_LAYOUTS["heaped buildings"]()}
    pack = worst_rulings.pack_as_yaml(worst_rulings.long_tables())
    with tabletopo(folder) as ours:
        for name, path, body, work, work_per_byte in (
            ("board", "/v1/boards", board, job_of("saveBoard", board).work, WORK_PER_LAYOUT_BYTE),
            ("pack", "/v1/packs", pack, pack_work([pack["pack"]]), WORK_PER_PARSED_CHARACTER),
        ):
            save = partial(ours.http.post, path, json=body)
            report_price(f"saving the largest {name}", work, timed(save))
            fetch = partial(ours.http.get, save().raise_for_status().headers["location"])
            seconds = timed(fetch)
            size = len(pack["pack"] if name == "pack" else fetch().content)
            report_price(f"fetching that {name}", work_per_byte * size, seconds)
