"""Every stamp: those that a pack may name, and those that brushes use."""

from tabletopo.maps.painting.canvas import Stamp
from tabletopo.maps.painting.stamps import plants, remains, stone, washes
from tabletopo.packs.looks import StampName

STAMPS: dict[StampName, Stamp] = {
    "boulder": Stamp(stone.boulder, forms=6, room=0.72),
    "stones": Stamp(stone.stones, forms=4, room=0.72),
    "spike": Stamp(stone.spike, forms=4, room=0.52),
    "crystal": Stamp(stone.crystal, forms=3, room=0.6),
    "block": Stamp(stone.block, forms=6, room=0.7),
    "drum": Stamp(stone.drum, forms=5, room=0.7),
    "flagstones": Stamp(stone.flagstones, forms=3),
    "cobbles": Stamp(stone.cobbles, forms=3),
    "scorch": Stamp(washes.scorch, forms=2, turns=True),
    "tree": Stamp(plants.tree, forms=4, room=0.6),
    "palm": Stamp(plants.palm, forms=3, room=0.6),
    "fern": Stamp(plants.fern, forms=3, room=0.6),
    "tuft": Stamp(plants.tuft, forms=4, room=0.6),
    "reeds": Stamp(plants.reeds, forms=3, room=0.55),
    "flowers": Stamp(plants.flowers, forms=2, turns=True),
    "lily": Stamp(plants.lily, forms=2),
    "toadstool": Stamp(plants.toadstool, forms=3, room=0.76),
    "spores": Stamp(plants.spores, forms=3, room=0.5),
    "cactus": Stamp(plants.cactus, forms=2),
    "maw": Stamp(plants.maw, forms=3, room=0.75),
    "vine": Stamp(plants.vine, forms=3, room=0.5),
    "bone": Stamp(remains.bone, forms=6, room=0.5),
    "skull": Stamp(remains.skull, forms=3),
    "ribs": Stamp(remains.ribs, forms=3, room=0.68),
    "crate": Stamp(remains.crate, forms=4, room=0.78),
    "barrel": Stamp(remains.barrel, forms=2, room=0.9),
    "beam": Stamp(remains.beam, forms=5, room=0.45),
    "bubble": Stamp(washes.bubble, forms=3),
    "puff": Stamp(washes.puff, forms=3, room=0.5),
    "stain": Stamp(washes.stain, forms=2, room=0.3, turns=True),
    "puddle": Stamp(washes.puddle, forms=3, room=0.7),
}

BUSH = Stamp(plants.bush, forms=3)
SHEAF = Stamp(plants.sheaf, forms=3)
STAIN = STAMPS["stain"]
GRIT = Stamp(washes.grit, forms=2, turns=True)
CRACK = Stamp(washes.crack, forms=6)
SHELF = Stamp(washes.shelf, forms=6)
DUNE = Stamp(washes.dune, forms=4)
