"""A board as players judge it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.play.advantages import Advantage, advantages
from tabletopo.battlefield.play.documents import Play, ScenarioPlay
from tabletopo.battlefield.play.flaws import Flaw, bare_ground, scenario_flaws
from tabletopo.battlefield.play.passage import USUAL_PASSAGE
from tabletopo.battlefield.play.survey import Survey, Surveyor
from tabletopo.battlefield.play.verdict import lead_of, verdict_on
from tabletopo.battlefield.scenarios import FittedScenario


class _Judgement(NamedTuple):
    """Of one scenario."""

    survey: Survey
    advantages: list[Advantage]
    flaws: list[Flaw]

    @property
    def findings(self) -> list[str]:
        flaws = [flaw.sentence for flaw in self.flaws]
        favours = [advantage.sentence for advantage in self.advantages]
        return flaws + favours if self.survey.is_parted else favours + flaws

    @property
    def severity(self) -> tuple[bool, float, int, int]:
        return self.survey.is_parted, abs(lead_of(self.advantages)), len(self.advantages), len(self.flaws)


def measure_play(
    field: Battlefield,
    other_scenarios: Sequence[FittedScenario] = (),
    *,
    passage: float | None = None,
    openness: float | None = None,
) -> Play:
    """How a field plays with its own zones and objectives, and then with those of each other scenario.

    `passage` is the widest base that should get through, if not the theme's. `openness` is the share of clear lines
    that was asked for.
    """
    passage = passage or field.rules.theme.passage or USUAL_PASSAGE
    surveyor = Surveyor(field, passage)
    surveys = [surveyor.survey(field, field.scenario.id if field.scenario else None)]
    for scenario in other_scenarios:
        surveys.append(
            surveyor.survey(replace(field, zones=scenario.zones, objectives=scenario.objectives), scenario.id)
        )
    judgements = [
        _Judgement(survey, advantages(surveyor, survey), list(scenario_flaws(surveyor, survey, openness)))
        for survey in surveys
    ]
    bare = list(bare_ground(field, surveyor.terrain))

    findings = []
    for judgement in judgements:
        label = _label(judgement) if other_scenarios else ""
        findings += [label + sentence for sentence in judgement.findings]
    findings += [flaw.sentence for flaw in bare]
    findings += _caveats(field)
    return Play(
        **surveys[0].play.fields_of(ScenarioPlay),
        other_scenarios=[survey.play for survey in surveys[1:]],
        passage=passage,
        openness=openness,
        findings=findings,
        verdict=_verdict(judgements, bare),
    )


def _label(judgement: _Judgement) -> str:
    return f"In {judgement.survey.play.scenario}: "


def _verdict(judgements: list[_Judgement], bare: list[Flaw]) -> str:
    """With several scenarios, it is that of the worst."""
    worst = max(judgements, key=lambda judgement: judgement.severity)
    verdict = verdict_on(worst.advantages, worst.flaws + bare, is_parted=worst.survey.is_parted)
    if len(judgements) > 1 and worst.findings:
        return _label(worst) + verdict
    return verdict


def _caveats(field: Battlefield) -> list[str]:
    """Where a theme's own ground has no rule for sight, the figures for sight say little."""
    rule = field.rules.theme.ground
    if rule is None:
        return []
    ground = field.rules[rule.feature]
    if ground.sight == "clear":
        return []
    return [f"{ground.name} is left out of the figures for sight, so less can be seen than they say."]
