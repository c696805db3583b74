"""What an organiser leaves unsaid: the versions, each round's theme and scenario, and where terrain is set up anew."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from pydantic.alias_generators import to_camel

from tabletopo.faults import refusal
from tabletopo.generator.placers import placer_for
from tabletopo.generator.versions import SEARCH_OPTIONS, SEARCHING_GENERATOR, SEARCHING_PACKS
from tabletopo.limits import Limits
from tabletopo.packs.catalogue import Catalogue
from tabletopo.packs.inline import catalogue_for
from tabletopo.packs.library import Library
from tabletopo.packs.scenarios import Scenario
from tabletopo.saved_ids import not_fetched
from tabletopo.setup.naming import kind_named
from tabletopo.setup.terms import BoardShape
from tabletopo.tournaments.documents import EveryRound, Round, Tournament

TERRAIN_OPTIONS = ("theme", *BoardShape.model_fields, "openness", "passage", "snap")
"""The settings of a round that cannot change while its terrain stands."""
_SEARCH_ROUND_OPTIONS = (*SEARCH_OPTIONS, "reset", "board", "layout")


def settled(event: Tournament, library: Library, limits: Limits) -> Tournament:
    """The event with both its versions, and a theme in every round. In `standing` mode, each has its `reset` too."""
    event = with_versions(event, library, limits)
    catalogue = catalogue_for(event, library, limits)
    rounds: list[Round] = []
    for index, asked in enumerate(event.rounds):
        asked = _with_ids(asked, catalogue)
        before = rounds[-1] if rounds else None
        if asked.board or asked.layout or asked.hand_made:
            rounds.append(_hand_made(event, asked, index))
        elif event.mode == "standing" and before:
            rounds.append(_after(event, before, asked, index, catalogue))
        else:
            rounds.append(_fresh(event, before, asked, index, catalogue))
    if event.mode == "standing" and not any(_chooses_zones(asked) for asked in event.rounds):
        rounds = _with_scenarios_in_turn(rounds, catalogue)
    elif event.mode == "standing":
        rounds = _with_first_scenarios(rounds, catalogue)
    return event.but(rounds=rounds)


def with_versions(event: Tournament, library: Library, limits: Limits) -> Tournament:
    """Left out, both are 1, unless the event has a mode, an option or a theme that needs more."""
    is_named = "generator" in event.model_fields_set
    placer_for(event.generator)
    generator = int(event.generator)
    option = None
    if generator < SEARCHING_GENERATOR:
        option = _first_search_option(event) or _first_search_theme(event, library, limits)
    if option and not is_named:
        generator = SEARCHING_GENERATOR
    elif option:
        where, subject = option
        message = f"{subject} needs generator {SEARCHING_GENERATOR}, and this asks for generator 1."
        raise refusal("invalid", message, rule="needs-generator", where=where)
    if generator >= SEARCHING_GENERATOR and "pack_version" not in event.model_fields_set:
        return event.but(generator=generator, pack_version=SEARCHING_PACKS)
    return event.but(generator=generator)


def _first_search_option(event: Tournament) -> tuple[str, str] | None:
    """The place and the name of a setting that generator 1 lacks."""
    if event.mode == "standing":
        return "mode", "The mode standing"
    if not event.theme and not event.rounds[0].theme:
        return "rounds[0].theme", "A round without a theme"
    for index, asked in enumerate(event.rounds):
        for name in _SEARCH_ROUND_OPTIONS:
            if getattr(asked, name) is not None:
                return f"rounds[{index}].{name}", f"A round's {name}"
    return None


def _first_search_theme(event: Tournament, library: Library, limits: Limits) -> tuple[str, str] | None:
    """The same for a theme."""
    first = catalogue_for(event, library, limits)
    later_themes = library.catalogue(SEARCHING_PACKS).book.themes
    for index, asked in enumerate(event.rounds):
        theme = id_meant(asked.theme or event.theme or "", {**later_themes, **first.book.themes})
        if theme in first.book.themes:
            needs_search = first.rules(theme).has_placement_rules
        else:
            needs_search = theme in later_themes and theme not in first.tables
        if needs_search:
            return f"rounds[{index}].theme", f"At packVersion {event.pack_version}, the theme {theme}"
    return None


def _with_ids(asked: Round, catalogue: Catalogue) -> Round:
    asked = asked.but(theme=id_meant(asked.theme, catalogue.book.themes))
    if asked.scenario:
        return asked.but(scenario=id_meant(asked.scenario, catalogue.scenarios))
    return asked


def id_meant(text: str, known: dict[str, Any]) -> str:
    """People type a name, or an id with spaces. Any other text stays as it is, to be refused later."""
    words = text.lower().replace("_", " ").split()
    if "-".join(words) in known:
        return "-".join(words)
    return next((key for key, thing in known.items() if thing.name.lower().split() == words), text)


def _stated(asked: Round | Tournament, names: Sequence[str]) -> dict[str, Any]:
    """The settings that it gives. GraphQL fills in a false `longFeatures`, so that says nothing on any transport."""
    values = {name: getattr(asked, name) for name in names if name in asked.model_fields_set}
    unsaid = {"theme": "", "long_features": False}
    return {name: value for name, value in values.items() if value is not None and value != unsaid.get(name)}


def _fresh(event: Tournament, before: Round | None, asked: Round, index: int, catalogue: Catalogue) -> Round:
    """A round whose terrain is set up for it. What it leaves out is the event's, and its theme may be the last one."""
    theme = asked.theme or id_meant(event.theme or "", catalogue.book.themes)
    theme = theme or (before.theme if before else _theme_for_stock(event, catalogue))
    if not theme:
        message = "Name a theme, for the event or for its first round."
        if event.stock:
            message = f"No theme has any kind of this stock. {message}"
        raise refusal("invalid", message, rule="missing-field", where=f"rounds[{index}].theme")
    options = _stated(event, list(EveryRound.model_fields)) if theme in catalogue.book.themes else {}
    options |= _stated(asked, TERRAIN_OPTIONS)
    return asked.but(**options | {"theme": theme}, reset=True if event.mode == "standing" else None)


def _theme_for_stock(event: Tournament, catalogue: Catalogue) -> str:
    """The theme that can use the most of the hall's pieces. Empty if none can use any."""
    counts: Counter[str] = Counter()
    for item in event.stock:
        counts[item.kind] += item.count

    def usable_pieces(theme: str) -> int:
        rules = catalogue.rules(theme)
        return sum(count for typed, count in counts.items() if kind_named(typed, rules))

    best = max(sorted(catalogue.book.themes), key=usable_pieces)
    return best if usable_pieces(best) else ""


def _hand_made(event: Tournament, asked: Round, index: int) -> Round:
    layout = asked.layout
    if layout is None and asked.board:
        raise not_fetched(f"rounds[{index}].board", instead="layout")
    if layout is None:
        message = "A hand-made round needs its board: the id of a saved one, or its layout."
        raise refusal("invalid", message, rule="missing-field", where=f"rounds[{index}].board")
    if layout.pack_id and event.pack is None:
        message = f"The board of round {index + 1} has a pack of its own. Give the event that packId, or its pack."
        raise refusal("invalid", message, rule="missing-field", where="packId")
    own = {"theme": layout.theme, "width": layout.board.width, "depth": layout.board.depth}
    for name, value in _stated(asked, TERRAIN_OPTIONS).items():
        if own.get(name) != value:
            name = to_camel(name)
            message = f"Round {index + 1} has a hand-made board, which decides its terrain. Leave out its {name}."
            raise refusal("invalid", message, rule="invalid-field", where=f"rounds[{index}].{name}")
    reset = True if event.mode == "standing" else None
    return asked.but(**own, scenario=asked.scenario or layout.scenario, hand_made=True, reset=reset)


def _after(event: Tournament, before: Round, asked: Round, index: int, catalogue: Catalogue) -> Round:
    """A later round in `standing` mode. It keeps the terrain, unless it asks for a reset or for other terrain."""
    stated = _stated(asked, TERRAIN_OPTIONS)
    changed = [name for name, value in stated.items() if value != _value_in(before, name, catalogue)]
    if changed and asked.reset is False:
        setting = to_camel(changed[0])
        message = f"Round {index + 1} changes the {setting}, so its terrain cannot stand. Leave out its reset."
        raise refusal("invalid", message, rule="standing", where=f"rounds[{index}].reset")
    has_terrain = before.theme in catalogue.book.themes
    kept = _stated(before, TERRAIN_OPTIONS)
    if has_terrain and not changed and not asked.reset:
        scenario = asked.scenario or before.scenario
        return asked.but(**kept, scenario=scenario, reset=False, hand_made=before.hand_made, layout=before.layout)
    if has_terrain and not before.hand_made and "theme" not in changed:
        return asked.but(**kept | stated | {"long_features": asked.long_features}, reset=True)
    return _fresh(event, before, asked, index, catalogue)


def _value_in(game_round: Round, name: str, catalogue: Catalogue) -> object:
    """That of a setting, or the theme's where the round leaves it out."""
    theme = catalogue.book.themes.get(game_round.theme)
    if theme is None or name in _stated(game_round, [name]):
        return getattr(game_round, name)
    usual = {"width": theme.width, "depth": theme.depth, "symmetry": "rotational" if theme.symmetric else "none"}
    return usual.get(name, getattr(game_round, name))


def _chooses_zones(asked: Round) -> bool:
    return bool(_stated(asked, ("scenario", "deployment", "deployment_depth")))


def _with_scenarios_in_turn(rounds: list[Round], catalogue: Catalogue) -> list[Round]:
    """A theme's usual scenario comes first, and then the others of its pack."""
    changed = []
    for index, game_round in enumerate(rounds):
        theme = catalogue.book.themes.get(game_round.theme)
        if theme and theme.scenario and not game_round.hand_made:
            series = _series_from(catalogue.scenario(theme.scenario), catalogue)
            game_round = game_round.but(scenario=series[index % len(series)])
        changed.append(game_round)
    return changed


def _with_first_scenarios(rounds: list[Round], catalogue: Catalogue) -> list[Round]:
    """Plain strips cannot be searched for along with scenarios, so where a theme has none, the plainest stands in."""
    plainest = next((each.id for each in catalogue.scenarios.values() if each.zones), None)
    changed = list(rounds)
    is_named_later = False
    for index in reversed(range(len(rounds))):
        game_round = rounds[index]
        if is_named_later and not game_round.scenario and not game_round.hand_made:
            theme = catalogue.book.themes.get(game_round.theme)
            changed[index] = game_round.but(scenario=(theme and theme.scenario) or plainest)
        is_named_later = not game_round.reset and (is_named_later or bool(game_round.scenario))
    return changed


def _series_from(usual: Scenario, catalogue: Catalogue) -> list[str]:
    others = [each.id for each in catalogue.scenarios.values() if each.pack == usual.pack and each.id != usual.id]
    return [usual.id, *others]
