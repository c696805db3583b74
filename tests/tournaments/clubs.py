"""Events for the tests of generator 2."""

import io

from pypdf import PdfReader

SECRET = "kemora-tilade-bosive-nupaze-rigoma-davelo-hitasu-zoreki"
STANDING = {
    "name": "Club Open",
    "secret": SECRET,
    "tables": 2,
    "mode": "standing",
    "rounds": [
        {"theme": "countryside", "rolls": 4, "scenario": "long-edges", "name": "Opening", "time": "09:30"},
        {"scenario": "corners"},
        {"scenario": "diagonal", "reset": True},
    ],
}
OWN_BOARD = {
    "theme": "countryside",
    "board": {"width": 60, "depth": 44},
    "pieces": [
        {"id": "p1", "kind": "hill", "outline": [[17, 14], [26, 14], [26, 20], [17, 20]]},
        {"id": "p2", "kind": "wood", "outline": [[34, 24], [43, 24], [43, 30], [34, 30]]},
    ],
}


def pages_of(content):
    return [page.extract_text() for page in PdfReader(io.BytesIO(content)).pages]


def outlines(layout):
    return [piece["outline"] for piece in layout["pieces"]]
