// How players are spoken of.

const LIST = new Intl.ListFormat("en-GB");

/** @type {(words: string[]) => string} */
export const listed = (words) => LIST.format(words);

/** @type {(session: Api["Session"], seat: number) => string} */
export const nameOf = (session, seat) => session.players[seat - 1]?.name ?? `Player ${seat}`;

/** @type {(session: Api["Session"], seat: number) => string} The other player's name, in a game for two. */
export const opponentOf = (session, seat) => nameOf(session, seat === 1 ? 2 : 1);

/** @type {(session: Api["Session"], seats: number[]) => string} */
export const namesOf = (session, seats) => listed(seats.map((seat) => nameOf(session, seat)));

/** @param {Api["Session"]} session */
export const playerOptions = (session) =>
  session.players.map(({ seat }) => ({ id: String(seat), name: nameOf(session, seat) }));

/**
 * Whose turn it is to do something, as the holder of some seats should hear it.
 * @param {Api["Session"]} session
 * @param {number[]} held
 * @param {string} task
 */
export function turnHeadline(session, held, task) {
  const own = session.waitingFor.filter((seat) => held.includes(seat));
  if (own.length === 0) return `Waiting for ${namesOf(session, session.waitingFor)} to ${task}`;
  return held.length === 1 ? `Your turn to ${task}` : `${nameOf(session, own[0])}’s turn to ${task}`;
}
