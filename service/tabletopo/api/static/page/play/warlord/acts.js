// What a Warlord player can ask about, and the facts that each question takes.

/** @typedef {number | boolean | string} Value */
/** @typedef {{name: string, label: string, start: Value, least?: number, options?: {id: string, name: string}[]}} Fact */

const STRIKES = [
  { id: "melee", name: "Melee" },
  { id: "ranged", name: "Ranged" },
  { id: "spell", name: "Spell" },
];

const RANK_WIDTH = { name: "rankWidth", label: "Characters already in the rank", start: 0 };
const STRIKE = { name: "kind", label: "The strike", start: "melee", options: STRIKES };
const BONUS = { name: "bonus", label: "Usual bonus", start: 0, least: -99 };
const WOUNDS = { name: "wounds", label: "Usual wounds", start: 1 };
const IS_WARLORD = { name: "warlord", label: "It is the Warlord", start: false };

/** @type {Fact[]} Those of each member of a starting army. */
export const CHARACTER = [
  { name: "level", label: "Level", start: 1, least: 1 },
  { name: "rank", label: "Rank", start: 1, least: 1 },
  IS_WARLORD,
  { name: "added", label: "It joins from the deck", start: false },
];

/** @type {{id: Api["WarlordActInput"]["type"], name: string, facts: Fact[]}[]} */
export const ACTS = [
  { id: "strike", name: "Strike", facts: [STRIKE, BONUS, WOUNDS] },
  {
    id: "move",
    name: "Spend to change rank",
    facts: [
      { name: "ranks", label: "Ranks it usually moves", start: 1 },
      RANK_WIDTH,
      { name: "steed", label: "The steed is spent", start: false },
    ],
  },
  { id: "advance", name: "Fall forward", facts: [RANK_WIDTH] },
  {
    id: "play",
    name: "Play a character",
    facts: [RANK_WIDTH, { name: "playedThisTurn", label: "Already played this turn", start: 0 }],
  },
  { id: "check", name: "Make a difficulty check", facts: [BONUS] },
  {
    id: "text",
    name: "Use a character’s text",
    facts: [IS_WARLORD, { name: "factionalAlignment", label: "It has a factional alignment", start: false }],
  },
  {
    id: "react",
    name: "Discard a card as a React",
    facts: [
      STRIKE,
      WOUNDS,
      { name: "level", label: "The character’s level", start: 1, least: 1 },
      { name: "targetSpent", label: "The target is spent", start: true },
      { name: "used", label: "I have already used it", start: false },
    ],
  },
  { id: "starting-army", name: "Lay out a starting army", facts: [] },
];

/** @param {Fact[]} facts */
export const startOf = (facts) => Object.fromEntries(facts.map(({ name, start }) => [name, start]));
