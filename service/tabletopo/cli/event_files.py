"""Reading an event's file, with the spreadsheet and the boards that it points at."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from tabletopo.cli.console import model_in, read_model
from tabletopo.cli.saved_boards import fetch_board
from tabletopo.cli.typed_events import as_fields
from tabletopo.collection.reading import Collection, all_themes, read_collection
from tabletopo.faults import Refusal, refusal
from tabletopo.generator.requests import Layout
from tabletopo.generator.versions import SEARCHING_GENERATOR, SEARCHING_PACKS
from tabletopo.operations.resources import Resources
from tabletopo.packs.library import SUFFIXES, read_document
from tabletopo.saved.contents import board_id_in
from tabletopo.tournaments.documents import Tournament
from tabletopo.tournaments.settling import id_meant, settled, with_versions

SPREADSHEETS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")


def read_event(file: Path, resources: Resources, origin: str | None) -> tuple[Tournament, list[str]]:
    """With the warnings of its spreadsheet. Paths start from its folder, and `origin` has its saved boards."""
    document = as_fields(read_document(file, resources.limits))
    if not isinstance(document.data, dict):
        message = "An event is a mapping with a name, tables and rounds."
        raise Refusal("invalid", [document.fault((), "invalid-field", message)])
    fields = dict(document.data)
    if isinstance(fields.get("rounds"), list):
        rounds = [_named_round(each, resources) if isinstance(each, str) else each for each in fields["rounds"]]
        fields["rounds"] = [_with_layout(each, file.parent, resources, origin) for each in rounds]
    stock = fields.get("stock")
    if not (isinstance(stock, str) and Path(stock).suffix.lower() in SPREADSHEETS):
        return model_in(replace(document, data=fields), Tournament), []
    # A spreadsheet lists all that a club owns, with sizes that only generator 2 deals well.
    implied: dict[str, object] = {"generator": SEARCHING_GENERATOR, "stockOnly": True}
    if fields.get("generator") != 1:
        implied["mode"] = "standing"
    fields = implied | fields | {"stock": []}
    event = model_in(replace(document, data=fields), Tournament)
    collection = _read_spreadsheet(_beside(file.parent, stock), event, resources)
    return event.but(stock=collection.stock), collection.warnings


def _named_round(text: str, resources: Resources) -> dict[str, str]:
    """A round may be just the name of its scenario, or else of its theme."""
    scenarios = resources.library.catalogue(SEARCHING_PACKS).scenarios
    return {"scenario" if id_meant(text, scenarios) in scenarios else "theme": text}


def _beside(folder: Path, typed: str) -> Path:
    """The file may have been typed on Windows."""
    return folder / typed.replace("\\", "/")


def _read_spreadsheet(path: Path, event: Tournament, resources: Resources) -> Collection:
    """It is read for any theme, since the stock may choose the event's, and then for the themes that are played."""
    content = path.read_bytes()
    catalogue = resources.catalogue(with_versions(event, resources.library, resources.limits))
    try:
        first_reading = read_collection(content, all_themes(catalogue))
    except Refusal as refused:
        faults = [fault.but(message=f"{path}: {fault.message}") for fault in refused.faults]
        raise Refusal(refused.code, faults) from None
    rounds = settled(event.but(stock=first_reading.stock), resources.library, resources.limits).rounds
    themes = dict.fromkeys(each.theme for each in rounds if each.theme in catalogue.book.themes)
    return read_collection(content, [catalogue.rules(theme) for theme in themes]) if themes else first_reading


def _with_layout(game_round: Any, folder: Path, resources: Resources, origin: str | None) -> Any:
    """Here a round's `board` may be the file of a layout, or the id or the link of a saved board."""
    board = game_round.get("board") if isinstance(game_round, dict) else None
    if not isinstance(board, str) or game_round.get("layout"):
        return game_round
    if Path(board).suffix.lower() in SUFFIXES:
        layout = read_model(_beside(folder, board), Layout, resources)
    elif origin:
        layout = fetch_board(origin, board_id_in(board) or board.rpartition("board=")[2])
    else:
        message = f"The board {board} is in a server's store. Give --base-url, or download it and name its .json file."
        raise refusal("invalid", message, rule="no-store", where="board")
    return game_round | {"board": None, "layout": layout}
