"""A move over the ground, one run at a time."""

from collections.abc import Sequence

from tabletopo.battlefield.effects import CapsMove, GrantsToken, Risk, Slows, Unspecified
from tabletopo.battlefield.geometry import XY, grid, point_at, snap
from tabletopo.battlefield.ground import Patch
from tabletopo.battlefield.pieces import Piece
from tabletopo.dice.notation import parse_checked_dice
from tabletopo.dice.stream import roll_stream
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.vocabulary import Movement
from tabletopo.rulings.bases import BYSTANDER
from tabletopo.rulings.contacts import BEYOND_THE_EDGE
from tabletopo.rulings.courses import Run
from tabletopo.rulings.going import Going
from tabletopo.rulings.move_documents import Incident, IncidentType, Move, Progress, Stop, Stretch
from tabletopo.rulings.reasons import Reasoning

LEAST_MOVEMENT = 0.005
"""Less Movement than this rounds to none."""
ROUNDING_ERROR = 1e-9


def explain_bar(patch: Patch, reasoning: Reasoning) -> None:
    if patch.traits is BYSTANDER:
        reasoning.add_reason(patch, "models", "a base does not overlap another model's.", "ruling")
    elif patch.traits is BEYOND_THE_EDGE:
        reasoning.add_reason(patch, "on-board", "a footprint stays on the board.", "ruling")
    else:
        reasoning.add_reason(patch, "impassable", "this model cannot enter it.")


class Walk(Reasoning):
    """A move in progress, one run of ground at a time."""

    def __init__(self, rules: ThemeRules, going: Going, move: Move, runs: Sequence[Run], key: bytes) -> None:
        super().__init__()
        self.rules = rules
        self.going = going
        self.move = move
        self.model = move.model
        self.key = key
        self.runs = runs
        self.movement_left = move.model.movement
        self.distance = 0.0
        self.survivors = move.model.count
        self.stretches: list[Stretch] = []
        self.incidents: list[Incident] = []
        self.rolls_made = 0
        self.used_deposits = {piece.lower() for piece in move.used_deposits}
        self.was_slowed = False
        self.inches_inside: dict[str, float] = {}
        """By the id of the piece."""

    def progress(self, stop: Stop) -> Progress:
        return Progress(
            distance=self.distance,
            spent=grid(self.model.movement - self.movement_left),
            end=self.position(),
            stop=stop,
            survivors=self.survivors,
            stretches=self.stretches,
            incidents=self.incidents,
            reasons=self.reasons,
        )

    def walk(self, barrier: Run | None = None) -> Stop:
        """Go as far as the rules allow. `barrier` is the first run of an obstacle that cannot be cleared."""
        before: Run | None = None
        for run in self.runs:
            if run is barrier:
                return self.stop_short(run)
            stop = self.cross(run, run.entered_from(before))
            if stop:
                return stop
            before = run
        return "arrived"

    def position(self) -> XY:
        point, _ = point_at(self.move.path, self.distance)
        return snap(point)

    def cross(self, run: Run, entered: list[Patch]) -> Stop | None:
        """Go as far over one run as the rules allow, and say why if that ends the move."""
        if self.movement_left < LEAST_MOVEMENT:
            return "spent"
        self.remove_if_deadly(entered)
        if not self.survivors:
            return "removed"
        movement = self.going.class_of(run.patch)
        if movement == "impassable":
            explain_bar(run.patch, self)
            return "impassable"
        toll = sum(self.toll(patch) + self.slowing(patch) for patch in entered)
        if movement == "obstacle" and not self.can_clear(run, toll):
            return self.stop_short(run)
        if toll >= self.movement_left:
            return "spent"
        for patch in entered:
            self.enter(patch)
        if not self.survivors:
            return "removed"
        cost_per_inch = max(self.cost_per_inch(patch) for patch in run.touched)
        caps = [cap for cap in map(self.cap, run.touched) if cap is not None]
        return self.advance(run, movement, toll, cost_per_inch, min(caps, default=None))

    def stop_short(self, run: Run) -> Stop:
        self.add_reason(run.patch, "obstacle", "a move cannot end on an obstacle, so it stops short.", "ruling")
        return "obstacle"

    def can_clear(self, run: Run, toll: float) -> bool:
        return run is not self.runs[-1] and toll + run.length <= self.movement_left + ROUNDING_ERROR

    def advance(
        self, run: Run, movement: Movement, toll: float, cost_per_inch: float, cap: float | None
    ) -> Stop | None:
        patch = run.patch
        inches = min(run.length, (self.movement_left - toll) / cost_per_inch)
        inches = grid(inches if cap is None else min(inches, cap))
        cost = min(self.movement_left, grid(toll + inches * cost_per_inch))
        self.distance = grid(run.start + inches)
        self.movement_left -= cost
        for owner in {touched.owner for touched in run.touched}:
            self.inches_inside[owner] = self.inches_inside.get(owner, 0) + inches
        stretch = Stretch(
            piece=patch.owner or None,
            kind=patch.kind,
            name=patch.name,
            movement=movement,
            start=run.start,
            end=self.distance,
            cost=cost,
        )
        self.stretches.append(stretch)
        if cap is not None and inches >= cap:
            return "capped"
        return "spent" if inches < run.length else None

    def remove_if_deadly(self, patches: Sequence[Patch]) -> None:
        for patch in patches:
            death = self.going.death_on(patch)
            if death:
                self.add_reason(patch, death.rule, death.message)
                self.add_incident(patch, "removed", death.message, removed=self.survivors)
                return

    def toll(self, patch: Patch) -> float:
        self.going.explain_toll(patch, self)
        return self.going.toll(patch)

    def slowing(self, patch: Patch) -> float:
        slows = patch.traits.effect(Slows)
        if slows is None or self.was_slowed:
            return 0
        self.was_slowed = True
        self.going.explain_slowing(patch, self)
        return slows.cost

    def cost_per_inch(self, patch: Patch) -> float:
        self.going.explain_pace(patch, self)
        return self.going.pace(patch)

    def cap(self, patch: Patch) -> float | None:
        """The inches still allowed within a patch, if it has such a rule and the model entered it."""
        cap = patch.traits.effect(CapsMove)
        if cap is None:
            return None
        starts_inside = self.runs[0].touches(patch)
        self.going.explain_cap(patch, self, starts_inside=starts_inside)
        if starts_inside:
            return None
        return grid(max(0, cap.inches - self.inches_inside.get(patch.owner, 0)))

    def enter(self, patch: Patch) -> None:
        """All that happens on setting foot on a patch."""
        if isinstance(patch.traits, Piece) and self.lacks_its_parts(patch.traits):
            message = "the layout gives none of its walls, sides or other parts, so none was met."
            self.add_reason(patch, "parts", message, "caller")
        effects = patch.traits.effects
        for gap in Unspecified.among(effects):
            self.add_reason(patch, Unspecified.name, f"the source does not give {gap.missing_rule}.", "unspecified")
        for grant in GrantsToken.among(effects):
            if grant.trait in self.model.traits:
                self.take_token(patch, grant.token)
        for risk in Risk.among(effects):
            self.roll_to_stay(patch, risk)

    def lacks_its_parts(self, piece: Piece) -> bool:
        return not piece.parts and any(rule.least for rule in self.rules[piece.kind].part_rules(piece.variant))

    def take_token(self, patch: Patch, token: str) -> None:
        if patch.owner.lower() in self.used_deposits:
            self.add_reason(patch, GrantsToken.name, f"this model already has its {token} from here.")
        else:
            self.used_deposits.add(patch.owner.lower())
            self.add_incident(patch, "token", f"the model gains one {token}.")

    def roll_to_stay(self, patch: Patch, risk: Risk) -> None:
        dice = parse_checked_dice(risk.dice)
        indexes = range(self.rolls_made, self.rolls_made + self.survivors)
        totals = [dice.roll(roll_stream(self.key, index), [], []) for index in indexes]
        self.rolls_made += len(totals)
        failed = [total for total in totals if total <= risk.removed_on]
        message = f"each model rolls {dice}, and is removed on {risk.removed_on:g} or less."
        self.add_incident(patch, "roll", message, totals=totals, removed=len(failed))

    def add_incident(
        self, patch: Patch, incident_type: IncidentType, message: str, *, totals: Sequence[int] = (), removed: int = 0
    ) -> None:
        self.survivors -= removed
        incident = Incident(
            type=incident_type,
            piece=patch.owner or None,
            at=self.position(),
            message=f"{patch.name}: {message}",
            totals=list(totals),
            removed=removed,
        )
        self.incidents.append(incident)
