"""How far a model gets along a path, and what happens to it on the way."""

from collections.abc import Iterator
from difflib import get_close_matches
from itertools import product
from typing import Annotated, Literal

from pydantic import Field

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Path, Point
from tabletopo.battlefield.ground import Patch, patches
from tabletopo.battlefield.pieces import Label, Piece
from tabletopo.dice.notation import known
from tabletopo.dice.stream import roll_stream
from tabletopo.faults import Fault, find, refuse_any
from tabletopo.model import Model, Named
from tabletopo.packs.traits import Effect, Id, Movement
from tabletopo.rulings.courses import Run, runs
from tabletopo.rulings.reasons import Basis, Reason, Reasoning

Stop = Annotated[
    Literal["arrived", "spent", "capped", "obstacle", "impassable", "removed"],
    Named("StopReason", "Why a move ends."),
]
Cost = Annotated[float, Field(ge=1, le=100)]


class Mover(Model):
    """A model, or several like ones that take the same path."""

    movement: float = Field(ge=0, le=1000)
    """Its Movement, in inches."""
    base: float = Field(1, gt=0, le=24)
    """The width of its base, in inches."""
    traits: list[Id] = Field(default_factory=list, max_length=20)
    """What it is, such as `infantry`, `wizard` or `fanatic`."""
    count: int = Field(1, ge=1, le=200)
    """How many models there are. Each rolls for itself where the ground calls for a roll."""


class Costs(Model):
    """What ground costs where the source gives no rule. Left out, such ground costs nothing extra."""

    difficult: Cost | None = None
    """Movement for each inch of difficult ground."""
    very_difficult: Cost | None = None
    """Movement for each inch of very difficult ground."""
    obstacle: float | None = Field(None, ge=0, le=1)
    """The share of a move that an obstacle takes."""
    unspecified: Cost | None = None
    """Movement for each inch of ground that has no class, such as jungle."""


class Move(Model):
    """A proposed move."""

    model: Mover
    """What moves."""
    path: Path
    """The line that the middle of its base follows."""
    used_deposits: list[Label] = Field(default_factory=list, max_length=200)
    """The ids of the pieces from which this model already has a token."""
    costs: Costs = Costs()
    """Values for rules that the source does not give."""


class Stretch(Model):
    """A part of a move over one sort of ground."""

    piece: str | None
    """The id of the piece or trail, if any."""
    kind: str
    """The kind of the piece, crossing or part, or `open`."""
    name: str
    """Its name for players."""
    movement: Movement
    """Its class for this model."""
    start: float
    """Inches along the path at which it begins."""
    end: float
    """Inches along the path at which it ends."""
    cost: float
    """The Movement that it takes."""


class Incident(Model):
    """Something that befalls the models on the way."""

    type: Annotated[Literal["removed", "token", "roll"], Named("IncidentType", "What befalls a model.")]
    """They are all removed, gain a token, or each roll to stay."""
    piece: str | None
    """The id of the piece."""
    at: Point
    """Where."""
    message: str
    """What happens, in plain words."""
    totals: list[int] = Field(default_factory=list)
    """For a roll, each model's total. The move's rolls are rolls 0, 1, 2 and so on of the seed."""
    removed: int = 0
    """How many models it removes."""


class Progress(Model):
    """How a move went."""

    distance: float
    """The inches travelled."""
    spent: float
    """The Movement spent."""
    end: Point
    """Where the move ends."""
    stop: Stop
    """`arrived` at the path's end, Movement `spent`, `capped` by the ground, short of an `obstacle` or of
    `impassable` ground, or `removed`."""
    survivors: int
    """The models that are left."""
    stretches: list[Stretch]
    """The ground covered, in order."""
    incidents: list[Incident]
    """What happened on the way."""
    reasons: list[Reason]
    """The rules applied, and those that the source does not give."""


def rule_on_move(field: Battlefield, move: Move, key: bytes) -> Progress:
    """The path must lie on the board. Any dice come from `key`."""
    pieces = {piece.id.lower(): piece for piece in field.pieces}
    for deposit in move.used_deposits:
        find(pieces, deposit, "piece", code="invalid", where="usedDeposits")
    refuse_any("invalid", _misspelt_traits(field, move.model.traits))
    return _Walk(field, move, key).progress()


def _misspelt_traits(field: Battlefield, traits: list[str]) -> Iterator[Fault]:
    """A trait that no ground tests is harmless, unless it was meant for one that some ground does."""
    tested = {effect.trait for feature in field.rules.kinds.values() for effect in feature.effects if effect.trait}
    for trait, meant in product(traits, sorted(tested.difference(traits))):
        if trait not in tested and (meant in trait or get_close_matches(trait, [meant], cutoff=0.8)):
            message = f"No ground tests the trait {trait}. Did you mean {meant}? If not, leave it out."
            yield Fault(rule="unknown-id", message=message, where="model.traits")


class _Walk(Reasoning):
    def __init__(self, field: Battlefield, move: Move, key: bytes) -> None:
        super().__init__()
        self.move, self.model, self.key, self.pace = move, move.model, key, field.rules.theme.pace
        self.rules, self.runs = field.rules, runs(patches(field), move.path)
        self.left, self.distance, self.survivors = move.model.movement, 0.0, move.model.count
        self.stretches: list[Stretch] = []
        self.incidents: list[Incident] = []
        self.tokens = {piece.lower() for piece in move.used_deposits}
        self.slowed = False
        self.inside: dict[str, float] = {}

    def progress(self) -> Progress:
        stop = next((stop for run in self.runs if (stop := self.cross(run))), None)
        return Progress(
            distance=self.distance,
            spent=g.grid(self.model.movement - self.left),
            end=self.here,
            stop=stop or "arrived",
            survivors=self.survivors,
            stretches=self.stretches,
            incidents=self.incidents,
            reasons=self.reasons,
        )

    @property
    def here(self) -> g.XY:
        return g.snap(g.point_at(self.move.path, self.distance)[0])

    def cross(self, run: Run) -> Stop | None:
        """Go as far over one patch as the rules allow, and say why if that ends the move."""
        patch, movement = run.patch, self.class_of(run.patch)
        if self.left < 0.005:
            return "spent"
        if self.is_deadly(patch):
            return "removed"
        if movement == "impassable":
            self.say(patch, "impassable", "this model cannot enter it.")
            return "impassable"
        toll, slowing = self.toll(run, movement), None if self.slowed else patch.traits.effect("slows")
        if slowing:
            self.say(patch, "slows", f"passing through costs {slowing.value:g} Movement, once in a move.")
            toll, self.slowed = toll + slowing.value, True
        if movement == "obstacle" and (run is self.runs[-1] or toll + run.length > self.left + 1e-9):
            self.say(patch, "obstacle", "a move cannot end on an obstacle, so it stops short.", "ruling")
            return "obstacle"
        if toll >= self.left:
            return "spent"
        self.meet(patch)
        if not self.survivors:
            return "removed"
        rate, cap = self.rate(patch, movement), self.cap(run)
        inches = g.grid(min(run.length, (self.left - toll) / rate, run.length if cap is None else cap))
        self.advance(run, movement, inches, min(self.left, g.grid(toll + inches * rate)))
        if cap is not None and inches >= cap:
            return "capped"
        return "spent" if inches < run.length else None

    def advance(self, run: Run, movement: Movement, inches: float, cost: float) -> None:
        patch, self.distance, self.left = run.patch, g.grid(run.start + inches), self.left - cost
        self.inside[patch.owner] = self.inside.get(patch.owner, 0) + inches
        self.stretches.append(
            Stretch(
                piece=patch.owner or None,
                kind=patch.kind,
                name=patch.name,
                movement=movement,
                start=run.start,
                end=self.distance,
                cost=cost,
            )
        )

    def effects(self, patch: Patch, wanted: str) -> list[Effect]:
        """Those of a type that touch this model."""
        return [e for e in patch.traits.effects if e.type == wanted and e.trait in (None, *self.model.traits)]

    def class_of(self, patch: Patch) -> Movement:
        barring = patch.traits.effect("bars-only")
        if barring and not self.effects(patch, "bars-only"):
            return barring.movement or "open"
        return patch.traits.movement

    def is_deadly(self, patch: Patch) -> bool:
        causes = [
            ("kills", f"contact kills a model that is {effect.trait}.") for effect in self.effects(patch, "kills")
        ]
        causes += [
            ("swallows", f"a model with a base of at most {effect.value:g} in falls in, with no roll.")
            for effect in self.effects(patch, "swallows")
            if self.model.base <= effect.value
        ]
        for rule, message in causes[:1]:
            self.say(patch, rule, message)
            self.befall(patch, "removed", message, removed=self.survivors)
        return bool(causes)

    def toll(self, run: Run, movement: Movement) -> float:
        """The Movement that it costs to enter a patch, on top of the distance."""
        if effect := run.patch.traits.effect("toll"):
            self.say(run.patch, "toll", f"crossing costs {effect.value:g} in of Movement.")
            return effect.value
        if movement != "obstacle":
            return 0
        share, basis = self.cost_of(run.patch, "obstacle")
        if share is not None:
            self.say(run.patch, "obstacle", f"crossing takes {share:.0%} of the move.", basis)
        return (share or 0) * self.model.movement

    def rate(self, patch: Patch, movement: Movement) -> float:
        if movement in ("open", "obstacle") or patch.traits.effect("caps-move"):
            return 1
        rate, basis = self.cost_of(patch, "very_difficult" if movement == "veryDifficult" else movement)
        if rate is not None:
            basis = "ruling" if (movement, basis) == ("veryDifficult", "rule") else basis
            self.say(patch, "pace", f"each inch costs {rate:g} of Movement.", basis)
        return rate or 1

    def cost_of(self, patch: Patch, name: str) -> tuple[float | None, Basis]:
        if (cost := getattr(self.pace, name, None)) is not None:
            return cost, "rule"
        if (cost := getattr(self.move.costs, name)) is None:
            message = f"the source gives no cost, so none is added. Supply costs.{Costs.model_fields[name].alias}."
            self.say(patch, "pace", message, "unspecified")
        return cost, "caller"

    def cap(self, run: Run) -> float | None:
        """The inches still allowed within a patch, if it has such a rule and the model entered it."""
        if not (effect := run.patch.traits.effect("caps-move")):
            return None
        if run.patch is self.runs[0].patch:
            self.say(run.patch, "caps-move", "a model that starts its turn inside is not slowed.")
            return None
        self.say(run.patch, "caps-move", f"a model that enters moves at most {effect.value:g} in inside.")
        return g.grid(max(0, effect.value - self.inside.get(run.patch.owner, 0)))

    def meet(self, patch: Patch) -> None:
        """All that happens on setting foot on a patch."""
        piece = patch.traits
        if (
            isinstance(piece, Piece)
            and not piece.parts
            and any(r.least for r in self.rules[piece.kind].part_rules(piece.variant))
        ):
            self.say(
                patch, "parts", "the layout gives none of its walls, sides or other parts, so none was met.", "caller"
            )
        for effect in self.effects(patch, "unspecified"):
            self.say(patch, "unspecified", f"the source does not give {effect.text}.", "unspecified")
        for effect in self.effects(patch, "grants-token"):
            if patch.owner.lower() in self.tokens:
                self.say(patch, "grants-token", f"this model already has its {effect.text} from here.")
            else:
                self.tokens.add(patch.owner.lower())
                self.befall(patch, "token", f"the model gains one {effect.text}.")
        for effect in self.effects(patch, "risk"):
            dice, first = known(effect.dice or ""), sum(len(incident.totals) for incident in self.incidents)
            totals = [dice.roll(roll_stream(self.key, first + n), [], []) for n in range(self.survivors)]
            message = f"each model rolls {dice}, and is removed on {effect.value:g} or less."
            self.befall(patch, "roll", message, totals, sum(total <= effect.value for total in totals))

    def befall(
        self,
        patch: Patch,
        sort: Literal["removed", "token", "roll"],
        message: str,
        totals: list[int] | None = None,
        removed: int = 0,
    ) -> None:
        self.survivors -= removed
        message, piece = f"{patch.name}: {message}", patch.owner or None
        self.incidents.append(
            Incident(type=sort, piece=piece, at=self.here, message=message, totals=totals or [], removed=removed)
        )
