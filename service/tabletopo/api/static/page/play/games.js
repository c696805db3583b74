// The games that the page can play, by their `procedure`. Each has a folder, and the rest of the view knows only this.
import { river } from "./river/game.js";
import { terrain } from "./terrain/game.js";
import { warlord } from "./warlord/game.js";

/**
 * @typedef {object} Game
 * @property {Api["Session"]["procedure"]} id
 * @property {string} name
 * @property {string} about
 * @property {{least: number, most: number}} seats
 * @property {boolean} takesHandDice
 * @property {(props: OptionsProps) => Children} [Options] Its own fields in the form that starts it.
 * @property {(props: PlayProps) => Children} Play
 * @property {(session: Api["Session"]) => FinishWords | null} finishWords Null while it words finishing itself.
 * @property {(session: Api["Session"]) => boolean} [hasLooseEnds] Whether it can still change though it is finished.
 */

/** @typedef {{ask: string, asks: string, warning: string}} FinishWords A button, "Red would like to …", and the outcome. */
/** @typedef {{onChange: (options: Api["SessionOptions"]) => void}} OptionsProps */
/** @typedef {{connection: import("./session/connection.js").Connection, session: Api["Session"], extras: Children}} PlayProps */

/** @type {Game[]} */
export const GAMES = [terrain, river, warlord];

/** @param {string | undefined} id */
export const gameCalled = (id) => GAMES.find((game) => game.id === id);
