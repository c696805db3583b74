"""Planning and verifying a tournament. Nothing is stored."""

from functools import partial

from tabletopo.jobs import COSTLY, Job
from tabletopo.maps.lettering import font_warnings
from tabletopo.model import Model
from tabletopo.operations.answers import Lifetime
from tabletopo.operations.event_parts import WORK_PER_REVEALED_CHARACTER, planning_work
from tabletopo.operations.operation import Route, kept_as_catalogue, operation
from tabletopo.operations.resources import Resources
from tabletopo.tournaments import planning, verifying
from tabletopo.tournaments.documents import Announcement, EventSettings, Reveal, Tournament
from tabletopo.tournaments.hall import Hall
from tabletopo.tournaments.planning import TournamentPlan
from tabletopo.tournaments.settling import settled
from tabletopo.tournaments.verifying import Verification

ADVICE = "Run `tabletopo tournament` on the command line."

EXAMPLE_EVENT = {"name": "Spring Open", "tables": 2, "rounds": [{"theme": "jungle"}], "secret": "use a long one"}
EXAMPLE_PROOF = {
    "announcement": {
        "name": "Spring Open",
        "tables": 2,
        "rounds": [{"theme": "jungle", "width": 72, "depth": 48, "rolls": 6, "deploymentDepth": 12}],
        "commitments": ["91e4ddc40db9ea4d911712ac20db76175f8e862550d75ef208b220800eeb3f3d"],
    },
    "reveal": {"round": 1, "key": "0cdbd323740e7b86ce5e68327ee7fc123cdde961cfd5e9fa75b54e28a580c284"},
}


class VerifyRequest(Model):
    """A round to check."""

    announcement: Announcement
    """What the organiser published before the event."""
    reveal: Reveal
    """What the organiser published for the round."""

    def inline_packs(self) -> list[str]:
        return self.announcement.inline_packs()


def hall_of(resources: Resources, event: EventSettings) -> Hall:
    if isinstance(event, Tournament):
        event = settled(event, resources.library, resources.limits)
    return Hall(event, resources.library, resources.limits)


def kept_if_it_has_its_secret(event: Tournament) -> Lifetime:
    return Lifetime.NONE if event.secret is None else Lifetime.CATALOGUE


@operation(
    "plan",
    "Tournaments",
    routes=(Route("POST", "/v1/tournaments/plan", "planTournament"),),
    lifetime=kept_if_it_has_its_secret,
    example=EXAMPLE_EVENT,
)
def plan(resources: Resources, request: Tournament) -> Job[TournamentPlan]:
    """Plan a whole event from one secret: the announcement, each round's reveal and links, and the packing lists."""
    work = planning_work(request, resources.limits.max_pieces)
    return Job(work, partial(_plan, resources, request), advice=ADVICE)


def _plan(resources: Resources, event: Tournament) -> TournamentPlan:
    return plan_with_warnings(event, hall_of(resources, event))


def plan_with_warnings(event: Tournament, hall: Hall) -> TournamentPlan:
    planned = planning.plan(event, hall)
    return planned.but(warnings=[*planned.warnings, *font_warnings(event.name)])


@operation(
    "verify",
    "Tournaments",
    routes=(Route("POST", "/v1/tournaments/verify", "verifyTournament"),),
    lifetime=kept_as_catalogue,
    example=EXAMPLE_PROOF,
)
def verify(resources: Resources, request: VerifyRequest) -> Job[Verification]:
    """Check that a round was fixed when the event was announced, and get its boards."""
    work = planning_work(request.announcement, resources.limits.max_pieces) / len(request.announcement.rounds)
    work += WORK_PER_REVEALED_CHARACTER * len(request.reveal.layout_text or "")
    return Job(COSTLY + work, partial(_verify, resources, request))


def _verify(resources: Resources, request: VerifyRequest) -> Verification:
    reason = verifying.why_reveal_is_invalid(request.announcement, request.reveal)
    if reason:
        return Verification(valid=False, reason=reason)
    return verifying.verdict(request.announcement, hall_of(resources, request.announcement), request.reveal)
