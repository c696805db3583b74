"""The files of a board. Each has routes of its own, with one media type, so that generated clients can type it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from tabletopo.maps.rendering import MapOptions
from tabletopo.operations.operation import OnlyFile, Route

_DRAWING_FIELDS = frozenset({"format", *(field.alias or name for name, field in MapOptions.model_fields.items())})
_SHEET_OPTIONS = ("paper", "units", "baseUrl")
_PICTURE_OPTIONS = ("style", "pixelsPerInch", *_SHEET_OPTIONS)
_UNIVERSAL_VTT_OPTIONS = ("style", "pixelsPerInch", "wallImpassable", "wallWoods")
_SCENE_OPTIONS = ("style", "pixelsPerInch", "baseUrl", "foundryVersion")


@dataclass(frozen=True)
class BoardFile:
    name: str
    """The last part of its paths."""
    description: str
    presets: Mapping[str, Any]
    options: tuple[str, ...]
    """Those of `MapOptions` that bear on it."""

    def route(self, method: Literal["GET", "POST"], folder: str, operation_id: str, subject: str) -> Route:
        """For `map.png`, the id `getBoard` becomes `getBoardMapPng`. `subject` says which board is meant."""
        stem, extension = self.name.split(".")
        is_the_layout = self.presets["format"] == "json"
        return Route(
            method,
            f"{folder}/{self.name}",
            operation_id + ("Json" if is_the_layout else stem.capitalize() + extension.capitalize()),
            files=() if is_the_layout else (extension,),
            only_file=OnlyFile(
                description=f"{subject}, as {self.description}",
                presets=self.presets,
                omitted=_DRAWING_FIELDS.difference(self.options),
            ),
        )


LAYOUT_JSON = BoardFile("layout.json", "JSON.", {"format": "json"}, ())
DRAWN_FILES = (
    BoardFile("map.svg", "a map in SVG.", {"format": "svg"}, _PICTURE_OPTIONS),
    BoardFile("map.png", "a map in PNG.", {"format": "png"}, _PICTURE_OPTIONS),
    BoardFile("map.pdf", "a map in PDF.", {"format": "pdf"}, _PICTURE_OPTIONS),
    BoardFile("map.uvtt", "a Universal VTT file.", {"format": "uvtt"}, _UNIVERSAL_VTT_OPTIONS),
    BoardFile(
        "map.dd2vtt",
        "a Universal VTT file with the name that PlanarAlly needs.",
        {"format": "dd2vtt"},
        _UNIVERSAL_VTT_OPTIONS,
    ),
    BoardFile("sheet.pdf", "a set-up sheet.", {"format": "pdf", "style": "print"}, _SHEET_OPTIONS),
    BoardFile("scene.json", "a Foundry scene.", {"format": "foundry", "foundryVersion": 13}, _SCENE_OPTIONS),
)
BOARD_FILES = {file.name: file for file in (*DRAWN_FILES, LAYOUT_JSON)}


def file_routes(folder: str, operation_id: str, subject: str) -> list[Route]:
    """A GET for each file."""
    return [file.route("GET", folder, operation_id, subject) for file in BOARD_FILES.values()]
