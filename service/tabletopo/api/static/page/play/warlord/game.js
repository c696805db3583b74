import { WarlordPlay } from "./play.js";

/** @type {import("../games.js").Game} */
export const warlord = {
  id: "warlord-terrain",
  name: "Warlord reveal",
  about: "For Saga of the Storm. The terrain is rolled only once every deck is locked.",
  seats: { least: 2, most: 8 },
  takesHandDice: false,
  Play: WarlordPlay,
  finishWords: () => ({
    ask: "Reveal without locking",
    asks: "reveal the terrain now",
    warning: "The terrain is rolled, though not every deck is locked.",
  }),
};
