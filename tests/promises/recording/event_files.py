"""An organiser's files, and what the command line makes of them."""

import json

from typer.testing import CliRunner

from tabletopo.cli import app

SPREADSHEET = """Our terrain;;;
;;;
Piece;Qty;Size;Stands in for
Large hills;4;12x8;
Pine forest;5;25 x 18 cm;
Wizard's folly;2;5x4;building
Stone walls;x6;6 x 3/4;
"""
SHORTEST = """name: League
secret: frozen
tables: 2
rounds: 3
stock: club.csv
"""
FULLER = """Name: Open é
Secret: frozen
Tables: 2
Mode: Standing
Stock: club.csv
Width: 6 ft
Rounds:
  - Long edges
  - {name: Final, time: "13:00", scenario: diagonal, reset: true}
"""
FOLDERS = [{"event.yaml": event, "club.csv": SPREADSHEET} for event in (SHORTEST, FULLER)]


def run_event(files, folder):
    """The announcement and the reveals, by their files' names."""
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    result = CliRunner().invoke(app, ["tournament", str(folder / "event.yaml")])
    assert result.exit_code == 0, result.output
    return {file.name: json.loads(file.read_bytes()) for file in sorted((folder / "event").glob("*.json"))}
