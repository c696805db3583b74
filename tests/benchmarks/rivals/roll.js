// The same answer as Tabletopo's, with the usual Node dice library fed from the dice/1 stream.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { DiceRoll, NumberGenerator } from "@dice-roller/rpg-dice-roller";

const table = JSON.parse(readFileSync(process.argv[3], "utf8"));
const hash = (...parts) => parts.reduce((sum, part) => sum.update(part), createHash("sha256")).digest();

export function rolls(seed) {
  const block = hash(hash(hash("tabletopo/dice/1\0", seed.normalize()), "\x01roll/0"), Buffer.alloc(5));
  let read = 0;
  NumberGenerator.generator.engine = { next: () => block.readInt32BE(4 * read++) };
  const roll = new DiceRoll(table.dice);
  const entry = table.entries.find(({ min, max }) => min <= roll.total && roll.total <= max);
  const dice = roll.rolls[0].rolls.map(({ value }) => value);
  const query = `seed=${encodeURIComponent(seed)}&count=1&start=0&unique=false&modifier=0&packVersion=1`;
  const total = roll.total;
  return {
    table: table.id,
    seed,
    packVersion: 1,
    link: `/v1/tables/${table.id}/rolls?${query}`,
    replay: null,
    rolls: [
      { index: 0, dice, total, natural: total, clamped: false, byHand: false, entry, followUps: [], rerolls: [] },
    ],
  };
}
