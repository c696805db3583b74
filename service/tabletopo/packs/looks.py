"""How a feature or a theme is drawn."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from tabletopo.model import AddedLater, Model, Named

Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]
Texture = Annotated[
    Literal[
        "plain", "canopy", "grass", "water", "rocks", "scree", "toadstools", "spikes", "bones", "contours", "depths",
        "paving", "planks", "stones", "log", "roof", "cloud", "crystals", "fronds", "reeds", "bubbles", "dunes",
        "crates", "hatch",
    ],
    Named("Texture", "A way to fill a shape on the map."),
]  # fmt: skip
BrushName = Annotated[
    Literal[
        "earth", "grass", "sand", "track", "crops", "mist", "cavern", "canopy", "water", "falls", "shallows", "hill",
        "crag", "mesa", "ridge", "cliff", "slope", "chasm", "shaft", "paving", "masonry", "column", "boards", "bridge",
        "log", "tiles", "thatch",
    ],
    Named("Brush", "A way to paint a surface."),
]  # fmt: skip
StampName = Annotated[
    Literal[
        "boulder", "stones", "spike", "crystal", "block", "drum", "flagstones", "cobbles", "scorch", "tree", "palm",
        "fern", "tuft", "reeds", "flowers", "lily", "toadstool", "spores", "cactus", "maw", "vine", "bone", "skull",
        "ribs", "crate", "barrel", "beam", "bubble", "puff", "puddle", "stain",
    ],
    Named("Stamp", "A small painted thing, of which many are scattered."),
]  # fmt: skip


class Scatter(Model):
    """Things of one sort that lie about on a surface."""

    stamp: StampName
    """What they are."""
    colour: Colour
    """Their main colour."""
    accent: Colour | None = None
    """The colour of their details, such as spots, blooms or moss."""
    across: float = Field(1.5, ge=0.3, le=12)
    """The inches across the largest. The smallest are about half that."""
    cover: float = Field(0.5, ge=0.001, le=1)
    """The share of the surface that they cover, as far as there is room."""
    at_rim: bool = False
    """Whether they keep to the rim. On a theme's floor they stand round a map, outside the board."""


class Paint(Model):
    """A surface, and what lies on it."""

    brush: BrushName
    """How the surface is painted."""
    colour: Colour | None = None
    """Its main colour. Left out, the floor's, as suits a hill."""
    accent: Colour | None = None
    """Its second colour, such as a river's shallows or the stains on a floor."""
    scatter: list[Scatter] = Field(default_factory=list, max_length=5)
    """What lies on it. Each sort takes the room that those before it have left."""


class Look(Model):
    """How a feature is drawn. Pictures are not frozen."""

    fill: Colour = "#b9b2a4"
    """The ground colour."""
    ink: Colour = "#5b554b"
    """The colour of the rim and the symbols."""
    accent: Colour | None = None
    """A second colour for symbols."""
    texture: Texture = "plain"
    """The symbols that fill the shape."""
    paint: AddedLater[Paint] = None
    """How it is painted. The other fields are for diagrams, and choose a paint where this is left out."""

    @property
    def is_of_first_format(self) -> bool:
        """Whether it says only what version 1.0 of the service can read."""
        return self.paint is None
