"""What a Warlord terrain does to an act."""

from collections import Counter
from typing import Annotated, Literal, TypedDict

from tabletopo.games.warlord.acts import (
    AdvanceAct,
    Character,
    CheckAct,
    MoveAct,
    PlayAct,
    ReactAct,
    StartingArmyAct,
    StrikeAct,
    TextAct,
    WarlordAct,
)
from tabletopo.games.warlord.effects import (
    BlankText,
    CheckModifier,
    DeathReact,
    ExtraCharacters,
    ExtraRank,
    FixedWounds,
    MaxPlays,
    MaxWidth,
    NoSteedMove,
    RangedModifier,
    StartingCharacter,
)
from tabletopo.model import Model, Named
from tabletopo.packs.tables import Entry
from tabletopo.rulings.reasons import Basis, Reason

TextLeft = Annotated[Literal["whole", "alignment", "blank"], Named("TextLeft", "What is left of a text.")]

HIGHEST_STARTING_LEVEL = 2
"""Only a terrain lets a character of a higher level start, the Warlord aside."""


class WarlordRuling(Model):
    """Whether an act is allowed, and its numbers under the terrain. Those that the act does not have are null."""

    terrain: Entry
    """The terrain."""
    allowed: bool
    """Whether the terrain allows it."""
    ranks: int | None = None
    """The ranks that the character may move."""
    bonus: int | None = None
    """The bonus to the roll."""
    wounds: int | None = None
    """The wounds inflicted."""
    natural: int | None = None
    """What the strike roll counts as."""
    text: TextLeft | None = None
    """How much of the character's text applies."""
    reasons: list[Reason]
    """The rules applied."""


class _Numbers(TypedDict, total=False):
    """The fields of a ruling that depend on the sort of act."""

    ranks: int
    bonus: int
    wounds: int
    natural: int
    text: TextLeft


def rule_on_act(terrain: Entry, act: WarlordAct) -> WarlordRuling:
    judge = _Judge(terrain)
    numbers = judge.rule_on(act)
    if not judge.reasons:
        judge.add_reason("no-effect", "it does not touch this act.")
    if not judge.allowed:
        return WarlordRuling(terrain=terrain, allowed=False, reasons=judge.reasons)
    return WarlordRuling(terrain=terrain, allowed=True, reasons=judge.reasons, **numbers)


class _Judge:
    """Applies a terrain's effects to one act, and keeps the reasons."""

    def __init__(self, terrain: Entry) -> None:
        self.terrain = terrain
        self.effects = terrain.effects
        self.allowed = True
        self.reasons: list[Reason] = []

    def add_reason(self, rule: str, message: str, basis: Basis = "rule", *, allowed: bool = True) -> None:
        self.reasons.append(Reason(rule=rule, message=f"{self.terrain.name}: {message}", basis=basis))
        if not allowed:
            self.allowed = False

    def rule_on(self, act: WarlordAct) -> _Numbers:
        match act:
            case AdvanceAct():
                self.check_width(act.rank_width + 1)
            case PlayAct():
                self.check_width(act.rank_width + 1)
                self.check_plays(act.played_this_turn)
            case MoveAct():
                return self.move(act)
            case StrikeAct():
                return self.strike(act)
            case CheckAct():
                bonuses = [modifier.bonus for modifier in CheckModifier.among(self.effects)]
                return {"bonus": act.bonus + self.add_up(CheckModifier.name, bonuses, "difficulty checks")}
            case StartingArmyAct():
                self.check_starting_army(act.characters)
            case ReactAct():
                return self.react(act)
            case TextAct():
                return {"text": self.text_left(act)}
        return {}

    def check_width(self, width: int) -> None:
        for most in MaxWidth.among(self.effects):
            message = f"the rank would be {width} wide, and may be {most.characters:g}."
            self.add_reason(MaxWidth.name, message, allowed=width <= most.characters)

    def check_plays(self, played: int) -> None:
        for most in MaxPlays.among(self.effects):
            message = f"this is play {played + 1} of at most {most.characters:g} in a turn."
            self.add_reason(MaxPlays.name, message, allowed=played < most.characters)

    def add_up(self, rule: str, modifiers: list[float], what: str) -> int:
        for modifier in modifiers:
            self.add_reason(rule, f"{modifier:+g} to {what}.")
        return int(sum(modifiers))

    def move(self, act: MoveAct) -> _Numbers:
        self.check_width(act.rank_width + 1)
        if act.steed and self.terrain.effect(NoSteedMove):
            self.add_reason(NoSteedMove.name, "a steed cannot be spent to change rank.", allowed=False)
        extra_ranks = [extra.ranks for extra in ExtraRank.among(self.effects)]
        return {"ranks": act.ranks + self.add_up(ExtraRank.name, extra_ranks, "the ranks moved by spending")}

    def strike(self, act: StrikeAct) -> _Numbers:
        bonus = act.bonus
        if act.kind == "ranged":
            bonuses = [modifier.bonus for modifier in RangedModifier.among(self.effects)]
            bonus += self.add_up(RangedModifier.name, bonuses, "ranged attacks")
        wounds = self.melee_wounds(act.wounds) if act.kind == "melee" else act.wounds
        return {"bonus": bonus, "wounds": wounds}

    def melee_wounds(self, wounds: int) -> int:
        for fixed in FixedWounds.among(self.effects):
            self.add_reason(FixedWounds.name, f"a melee strike inflicts {fixed.wounds:g}, whatever else applies.")
            wounds = int(fixed.wounds)
        return wounds

    def check_starting_army(self, army: list[Character]) -> None:
        followers = [character for character in army if not character.warlord]
        self.check_added([character for character in followers if character.added])
        self.check_levels([character for character in followers if not character.added])
        rank_widths = Counter(character.rank for character in army)
        self.check_width(max(rank_widths.values(), default=0))

    def check_added(self, added: list[Character]) -> None:
        most_by_level = {extra.level: extra.count for extra in ExtraCharacters.among(self.effects)}
        counts = Counter(character.level for character in added)
        for level, count in sorted(counts.items()):
            most = most_by_level.get(level, 0)
            message = f"{count} of level {level} would be added, and {most:g} may be."
            self.add_reason(ExtraCharacters.name, message, allowed=count <= most)

    def check_levels(self, starters: list[Character]) -> None:
        most_by_place = {(place.level, place.rank): place.count for place in StartingCharacter.among(self.effects)}
        too_high = [character for character in starters if character.level > HIGHEST_STARTING_LEVEL]
        counts = Counter((character.level, character.rank) for character in too_high)
        for (level, rank), count in sorted(counts.items()):
            most = most_by_place.get((level, rank), 0)
            message = f"{count} of level {level} would start in rank {rank}, and {most:g} may."
            self.add_reason(StartingCharacter.name, message, allowed=count <= most)

    def react(self, act: ReactAct) -> _Numbers:
        rule = DeathReact.name
        react = self.terrain.effect(DeathReact)
        if react is None:
            self.add_reason(rule, "this terrain gives no React.", allowed=False)
            return {}
        if act.used:
            self.add_reason(rule, "each player has one use in a game.", "ruling", allowed=False)
        if act.kind != "melee" or not act.target_spent:
            self.add_reason(rule, "it is played before a melee strike at a spent target.", allowed=False)
        if act.level is not None and act.level < react.level:
            message = f"it is a level {react.level} action, and the character is level {act.level}."
            self.add_reason(rule, message, allowed=False)
        if self.allowed:
            self.add_reason(rule, f"the roll is a natural {act.natural}, with {react.extra_wounds:+g} to its wounds.")
        return {"natural": act.natural, "wounds": self.melee_wounds(act.wounds + int(react.extra_wounds))}

    def text_left(self, act: TextAct) -> TextLeft:
        if not self.terrain.effect(BlankText):
            return "whole"
        if act.warlord:
            self.add_reason(BlankText.name, "a Warlord keeps its text.")
            return "whole"
        if act.factional_alignment:
            self.add_reason(BlankText.name, "only the factional alignment stays.", "ruling")
            return "alignment"
        self.add_reason(BlankText.name, "the character's text is blank.")
        return "blank"
