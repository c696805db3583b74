import { TerrainOptions } from "./options.js";
import { TerrainPlay } from "./play.js";

/** @type {import("../games.js").Game} */
export const terrain = {
  id: "terrain-setup",
  name: "Terrain set-up",
  about: "Take turns to roll for terrain and place it, with a referee at your side.",
  seats: { least: 2, most: 2 },
  takesHandDice: true,
  Options: TerrainOptions,
  Play: TerrainPlay,
  finishWords({ state }) {
    if ("phase" in state && state.phase === "review") return null;
    return {
      ask: "Let the server finish",
      asks: "let the server finish",
      warning: "The server rolls and places all that is left.",
    };
  },
};
