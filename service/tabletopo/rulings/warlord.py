"""What a Warlord terrain does to an act."""

from collections import Counter
from typing import Annotated, Any, Literal

from tabletopo.model import Model, Named
from tabletopo.packs.tables import Entry
from tabletopo.packs.traits import Effect
from tabletopo.rulings import warlord_acts as a
from tabletopo.rulings.reasons import Basis, Reason

HIGHEST_STARTING_LEVEL = 2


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
    text: Annotated[Literal["whole", "alignment", "blank"], Named("TextLeft", "What is left of a text.")] | None = None
    """How much of the character's text applies."""
    reasons: list[Reason]
    """The rules applied."""


def rule_on_act(terrain: Entry, act: a.WarlordAct) -> WarlordRuling:
    judge = _Judge(terrain)
    numbers = judge.numbers(act)
    if not judge.reasons:
        judge.say("no-effect", "it does not touch this act.")
    return WarlordRuling(
        terrain=terrain, allowed=judge.allowed, reasons=judge.reasons, **(numbers if judge.allowed else {})
    )


class _Judge:
    def __init__(self, terrain: Entry) -> None:
        self.terrain = terrain
        self.allowed = True
        self.reasons: list[Reason] = []

    def effects(self, wanted: str) -> list[Effect]:
        return [effect for effect in self.terrain.effects if effect.type == wanted]

    def say(self, rule: str, message: str, basis: Basis = "rule", *, allowed: bool = True) -> None:
        self.reasons.append(Reason(rule=rule, message=f"{self.terrain.name}: {message}", basis=basis))
        self.allowed &= allowed

    def numbers(self, act: a.WarlordAct) -> dict[str, Any]:
        match act:
            case a.AdvanceAct():
                self.widen(act.rank_width + 1)
            case a.PlayAct():
                self.widen(act.rank_width + 1)
                for effect in self.effects("max-plays"):
                    message = f"this is play {act.played_this_turn + 1} of at most {effect.value:g} in a turn."
                    self.say(effect.type, message, allowed=act.played_this_turn < effect.value)
            case a.MoveAct():
                self.widen(act.rank_width + 1)
                for effect in self.effects("no-steed-move") if act.steed else ():
                    self.say(effect.type, "a steed cannot be spent to change rank.", allowed=False)
                return {"ranks": act.ranks + self.modifier("extra-rank", "the ranks moved by spending")}
            case a.StrikeAct():
                return self.strike(act)
            case a.CheckAct():
                return {"bonus": act.bonus + self.modifier("check-modifier", "difficulty checks")}
            case a.StartingArmyAct():
                self.muster([character for character in act.characters if not character.warlord])
                self.widen(max(Counter(character.rank for character in act.characters).values(), default=0))
            case a.ReactAct():
                return self.react(act)
            case a.TextAct():
                return {"text": self.text(act)}
        return {}

    def widen(self, width: int) -> None:
        for effect in self.effects("max-width"):
            message = f"the rank would be {width} wide, and may be {effect.value:g}."
            self.say(effect.type, message, allowed=width <= effect.value)

    def modifier(self, wanted: str, what: str) -> int:
        for effect in self.effects(wanted):
            self.say(wanted, f"{effect.value:+g} to {what}.")
        return int(sum(effect.value for effect in self.effects(wanted)))

    def strike(self, act: a.StrikeAct) -> dict[str, Any]:
        bonus = act.bonus + (self.modifier("ranged-modifier", "ranged attacks") if act.kind == "ranged" else 0)
        return {"bonus": bonus, "wounds": self.melee_wounds(act.wounds) if act.kind == "melee" else act.wounds}

    def melee_wounds(self, wounds: int) -> int:
        for effect in self.effects("fixed-wounds"):
            self.say(effect.type, f"a melee strike inflicts {effect.value:g}, whatever else applies.")
            wounds = int(effect.value)
        return wounds

    def muster(self, characters: list[a.Character]) -> None:
        spare = {effect.level: effect.value for effect in self.effects("extra-characters")}
        for level, count in sorted(Counter(each.level for each in characters if each.added).items()):
            message = f"{count} of level {level} would be added, and {spare.get(level, 0):g} may be."
            self.say("extra-characters", message, allowed=count <= spare.get(level, 0))
        places = {(effect.level, effect.rank): effect.value for effect in self.effects("starting-character")}
        officers = Counter(
            (each.level, each.rank) for each in characters if each.level > HIGHEST_STARTING_LEVEL and not each.added
        )
        for (level, rank), count in sorted(officers.items()):
            most = places.get((level, rank), 0)
            message = f"{count} of level {level} would start in rank {rank}, and {most:g} may."
            self.say("starting-character", message, allowed=count <= most)

    def react(self, act: a.ReactAct) -> dict[str, Any]:
        effect = next(iter(self.effects("death-react")), None)
        if effect is None:
            self.say("death-react", "this terrain gives no React.", allowed=False)
            return {}
        if act.used:
            self.say(effect.type, "each player has one use in a game.", "ruling", allowed=False)
        if act.kind != "melee" or not act.target_spent:
            self.say(effect.type, "it is played before a melee strike at a spent target.", allowed=False)
        if act.level is not None and act.level < (effect.level or 0):
            self.say(
                effect.type,
                f"it is a level {effect.level} action, and the character is level {act.level}.",
                allowed=False,
            )
        if self.allowed:
            self.say(effect.type, f"the roll is a natural {act.natural}, with {effect.value:+g} to its wounds.")
        return {"natural": act.natural, "wounds": self.melee_wounds(act.wounds + int(effect.value))}

    def text(self, act: a.TextAct) -> str:
        if not self.effects("blank-text"):
            return "whole"
        if act.warlord:
            self.say("blank-text", "a Warlord keeps its text.")
            return "whole"
        if act.factional_alignment:
            self.say("blank-text", "only the factional alignment stays.", "ruling")
            return "alignment"
        self.say("blank-text", "the character's text is blank.")
        return "blank"
