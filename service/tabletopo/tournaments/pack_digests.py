"""The packs of an operator's own that decide an event's boards. No version pins them, so an announcement must."""

from tabletopo.generator.versions import SEARCHING_GENERATOR
from tabletopo.tournaments.documents import PackDigest
from tabletopo.tournaments.hall import Hall


def pack_digests(hall: Hall) -> list[PackDigest] | None:
    """None if it uses no such pack, and on generator 1, whose announcements were released without them."""
    if hall.settings.generator < SEARCHING_GENERATOR:
        return None
    own = hall.library.own_digests(hall.settings.pack_version)
    used = sorted(own.keys() & _packs_used(hall))
    return [PackDigest(id=pack, digest=own[pack]) for pack in used] or None


def _packs_used(hall: Hall) -> set[str | None]:
    packs: set[str | None] = set()
    for number, game_round in enumerate(hall.settings.rounds, start=1):
        rules = hall.rules(number)
        book = rules.book if rules else hall.catalogue.book.excerpt([game_round.theme])
        packs.update(theme.pack for theme in book.themes.values())
        packs.update(table.pack for table in book.tables.values())
        packs.update(feature_id.partition("/")[0] for feature_id in book.features)
        if scenario := hall.scenario(number):
            packs.add(scenario.pack)
    return packs
