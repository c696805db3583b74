// What the player has said about how a file is to be read, and its form as the import's options.

/**
 * @typedef {object} PartCorrections
 * @property {string} [dice]
 * @property {string} [layout]
 * @property {string} [columns] The role of each, with commas.
 * @property {Record<string, string>} [rows] Roles, by the numbers of rows.
 */

/**
 * @typedef {object} Corrections
 * @property {Api["ImportFormat"]} [format]
 * @property {"point" | "comma"} [decimalMark]
 * @property {Record<string, PartCorrections>} [parts] By their numbers.
 */

/**
 * @param {Corrections} corrections
 * @param {number} part
 * @param {{option: string, value: string}} change As the import spells an option for one part.
 * @returns {Corrections}
 */
export function corrected(corrections, part, { option, value }) {
  if (option === "decimalMark") return { ...corrections, decimalMark: /** @type {"point" | "comma"} */ (value) };
  const parts = { ...corrections.parts, [part]: changedPart(corrections.parts?.[part] ?? {}, option, value) };
  return { ...corrections, parts };
}

/**
 * @param {PartCorrections} before
 * @param {string} option
 * @param {string} value
 * @returns {PartCorrections}
 */
function changedPart(before, option, value) {
  // Another layout has other columns.
  if (option === "layout") return { ...before, layout: value, columns: undefined };
  if (option !== "rows") return { ...before, [option]: value };
  const rows = Object.fromEntries(value.split(",").map((row) => row.split(":")));
  return { ...before, rows: { ...before.rows, ...rows } };
}

/** A column of results beside those that there are, which the import makes a further table of. */
export const ANOTHER_RESULT = "another";

/**
 * The roles of the columns, once one has been chosen. A new column of results takes the place of a lone old one.
 * @type {(roles: string[], place: number, chosen: string) => string[]}
 */
export function withRole(roles, place, chosen) {
  if (chosen === ANOTHER_RESULT) return roles.with(place, "name");
  const results = roles.filter((role) => role === "name");
  const isMoved = chosen === "name" && results.length === 1;
  const others = isMoved ? roles.with(roles.indexOf("name"), "text") : roles;
  return others.with(place, chosen);
}

/** @param {Corrections} corrections */
export function asOptions({ format, decimalMark, parts = {} }) {
  /** @param {(part: PartCorrections) => string | undefined} valueOf */
  function byPart(valueOf) {
    const given = Object.entries(parts).filter(([, part]) => valueOf(part));
    return given.map(([number, part]) => `${valueOf(part)}@${number}`).join(";");
  }
  return {
    format,
    decimalMark,
    dice: byPart(({ dice }) => dice),
    layout: byPart(({ layout }) => layout),
    columns: byPart(({ columns }) => columns),
    rows: byPart(({ rows = {} }) =>
      Object.entries(rows)
        .map((row) => row.join(":"))
        .join(","),
    ),
  };
}

/** @param {Corrections} corrections Whether a table has been left with no column of results. */
export const lacksResults = ({ parts = {} }) =>
  Object.values(parts).some(({ columns }) => columns && !columns.split(",").includes("name"));
