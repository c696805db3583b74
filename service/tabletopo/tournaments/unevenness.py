"""Which of an event's boards a player could fairly complain of."""

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.play.advantages import advantages
from tabletopo.battlefield.play.passage import USUAL_PASSAGE
from tabletopo.battlefield.play.survey import Surveyor
from tabletopo.battlefield.play.verdict import CLEAR_LEAD, lead_of, verdict_on


def unevenness(field: Battlefield) -> str | None:
    """The verdict on a board that clearly favours a side, or on which the armies cannot meet. None for any other."""
    if not field.zones:
        return None
    surveyor = Surveyor(field, USUAL_PASSAGE)
    survey = surveyor.survey(field, scenario_id=None)
    found = advantages(surveyor, survey)
    if survey.is_parted or abs(lead_of(found)) >= CLEAR_LEAD:
        return verdict_on(found, flaws=(), is_parted=survey.is_parted)
    return None
