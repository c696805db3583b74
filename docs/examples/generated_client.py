"""Saves every file of a board through a client that openapi-python-client has generated."""

import json
import os
from pathlib import Path

from tabletopo_client import Client
from tabletopo_client.api.layouts import (
    get_layout_json,
    get_layout_map_dd_2_vtt,
    get_layout_map_pdf,
    get_layout_map_png,
    get_layout_map_svg,
    get_layout_map_uvtt,
    get_layout_scene_json,
    get_layout_sheet_pdf,
)

client = Client(os.environ.get("TABLETOPO_URL", "http://127.0.0.1:8000"), raise_on_unexpected_status=True)
board = {"client": client, "theme": "underway", "seed": "x1"}

print(", ".join(piece.name for piece in get_layout_json.sync(**board).pieces))

Path("map.svg").write_text(get_layout_map_svg.sync(**board), encoding="utf-8")
Path("map.png").write_bytes(get_layout_map_png.sync(**board).payload.read())
Path("map.pdf").write_bytes(get_layout_map_pdf.sync(**board).payload.read())
Path("sheet.pdf").write_bytes(get_layout_sheet_pdf.sync(**board).payload.read())
Path("map.uvtt").write_text(json.dumps(get_layout_map_uvtt.sync(**board, wall_impassable=True).to_dict()))
Path("map.dd2vtt").write_text(json.dumps(get_layout_map_dd_2_vtt.sync(**board).to_dict()))
Path("scene.json").write_text(json.dumps(get_layout_scene_json.sync(**board, foundry_version=14).to_dict()))
