// Recomputes a roll from its seed: node check-roll.mjs catachan 0 6 6
import { createHash } from "node:crypto";

const [seed, index, ...dice] = process.argv.slice(2);
const hash = (...parts) => parts.reduce((sum, part) => sum.update(part), createHash("sha256")).digest();
const root = hash("tabletopo/dice/1\0", seed.normalize("NFC").replace(/^[ \t\r\n]+|[ \t\r\n]+$/g, ""));
const key = hash(root, `\x01roll/${index}`);
let read = 0;
const word = (n) => hash(key, "\0", Buffer.from((n >> 3).toString(16).padStart(8, "0"), "hex")).readUInt32BE(4 * (n % 8));
function die(sides, drawn = word(read++)) {
  return drawn < 2 ** 32 - (2 ** 32 % sides) ? (drawn % sides) + 1 : die(sides);
}
console.log(dice.map((sides) => die(Number(sides))).join(" "));
