"""Contact sheets, under generated/sheets/: `make sheets`, or `make sheets ARGS="--theme ruins --scenario diagonal"`."""

import argparse
import math
import re
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.benchmarks.sweep_boards import add_board_arguments, build, requests_for, themes_for

FOLDER = Path("generated/sheets")
COLUMNS = 5
BOARD_PIXELS = 380
"""The width of one board."""
MARGIN = 8
CAPTION_HEIGHT = 16
OVERSAMPLING = 2
"""Pillow does not smooth edges, so each board is drawn larger and then shrunk."""
ZONE_COLOURS = ((30, 90, 220), (220, 50, 40))
ZONE_OPACITY = 45
OBJECTIVE_RADIUS = 1
INK = "#202020"
TRAIL_COLOUR = "#dcc896"


def write_sheet(name, boards):
    """Draw boards side by side, and give the file's path."""
    pictures = [draw_board(board) for board in boards]
    cell_width = BOARD_PIXELS + MARGIN
    cell_height = pictures[0].height + CAPTION_HEIGHT + MARGIN
    rows = math.ceil(len(boards) / COLUMNS)
    sheet = Image.new("RGB", (COLUMNS * cell_width + MARGIN, rows * cell_height + MARGIN), "white")
    font = ImageFont.load_default(size=12)
    for number, (board, picture) in enumerate(zip(boards, pictures, strict=True)):
        row, column = divmod(number, COLUMNS)
        left = MARGIN + column * cell_width
        top = MARGIN + row * cell_height
        ImageDraw.Draw(sheet).text((left, top), caption(board.layout), fill=INK, font=font)
        sheet.paste(picture, (left, top + CAPTION_HEIGHT))
    FOLDER.mkdir(parents=True, exist_ok=True)
    path = FOLDER / f"{re.sub(r'[^a-z0-9.]+', '-', name)}.png"
    sheet.save(path)
    return path


def caption(layout):
    words = [layout["seed"]]
    play = layout.get("play")
    if play:
        words += [f"{play['clearLines']:.1%} clear", play["verdict"][:36]]
    words += [deviation["rule"] for deviation in layout["deviations"][:1]]
    return " | ".join(words)


def draw_board(board):
    layout = board.layout
    scale = OVERSAMPLING * BOARD_PIXELS / layout["board"]["width"]
    size = (OVERSAMPLING * BOARD_PIXELS, round(layout["board"]["depth"] * scale))
    picture = Image.new("RGB", size, board.colours[""])
    pen = ImageDraw.Draw(picture, "RGBA")

    def scaled(points):
        return [(x * scale, y * scale) for x, y in points]

    for zone, colour in zip(layout["zones"], ZONE_COLOURS, strict=False):
        pen.polygon(scaled(zone["outline"]), fill=(*colour, ZONE_OPACITY))
    # A band round a settlement is the only piece that others stand on.
    pieces = sorted(layout["pieces"], key=lambda piece: piece["kind"] != "cleared-ground")
    for ground in pieces:
        pen.polygon(scaled(ground["outline"]), fill=board.colours[ground["kind"]], outline=INK)
    for trail in layout["trails"]:
        pen.line(scaled(trail["path"]), fill=TRAIL_COLOUR, width=round(trail["width"] * scale), joint="curve")
    for piece in pieces:
        for ground in piece["parts"] + piece["crossings"]:
            pen.polygon(scaled(ground["outline"]), fill=board.colours[ground["kind"]], outline=INK)
    for zone, colour in zip(layout["zones"], ZONE_COLOURS, strict=False):
        pen.line(scaled([*zone["outline"], zone["outline"][0]]), fill=colour, width=OVERSAMPLING)
    for centre in scaled(objective["at"] for objective in layout.get("objectives") or []):
        pen.circle(centre, OBJECTIVE_RADIUS * scale, fill="#ffcc00", outline=INK, width=OVERSAMPLING)
    return picture.reduce(OVERSAMPLING)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_board_arguments(parser, seeds=25)
    asked = parser.parse_args()
    for theme in themes_for(asked):
        for scenario in asked.scenario or [None]:
            requests = requests_for(asked, {"theme": theme, "scenario": scenario})
            name = " ".join(word for word in (theme, scenario, asked.symmetry) if word)
            print(write_sheet(name, [build(request) for request in requests]), flush=True)


if __name__ == "__main__":
    main()
