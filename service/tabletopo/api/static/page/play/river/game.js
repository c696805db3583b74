import { unrolled } from "./fighters.js";
import { RiverOptions } from "./options.js";
import { RiverPlay } from "./play.js";

/** @type {import("../games.js").Game} */
export const river = {
  id: "toxic-river",
  name: "Toxic river",
  about: "For Necromunda. Roll for each fighter who falls in, and follow them to the bank.",
  seats: { least: 1, most: 8 },
  takesHandDice: true,
  Options: RiverOptions,
  Play: RiverPlay,
  finishWords: () => ({
    ask: "End the battle",
    asks: "end the battle",
    warning: "Stuck fighters roll until they are free, and all come ashore at the nearest place.",
  }),
  hasLooseEnds: ({ state }) => "fighters" in state && state.fighters.flatMap(unrolled).length > 0,
};
