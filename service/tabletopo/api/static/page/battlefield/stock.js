// A stock as a link spells it: entries such as `low-hill:2` or `Old mill 5x4 as building:1`, with commas between.

const PLAIN_ENTRY = /^([\w-]+):(\d+)$/;
const KIND_OF_ENTRY = /(?:^| as )([\w-]+)(?: [\d.x]+)?:\d+$/;

/** @param {string | undefined} stock */
export const entriesOf = (stock) =>
  (stock ?? "")
    .split(",")
    .map((entry) => entry.trim())
    .filter(Boolean);

/** @param {string} entry Gives its kind and its count, unless it has a name or a size too. */
export function readPlain(entry) {
  const [, kind, count] = entry.match(PLAIN_ENTRY) ?? [];
  return { kind, count };
}

/** @type {(stock: string | undefined, kind: string, count: string) => string} A blank count sets no limit. */
export function withCount(stock, kind, count) {
  const others = entriesOf(stock).filter((entry) => readPlain(entry).kind !== kind);
  return [...others, ...(count ? [`${kind}:${count}`] : [])].join(",");
}

/** @type {(stock: string | undefined, kinds: {kind: string}[]) => string} */
export function onlyOfKinds(stock, kinds) {
  const isKnown = (/** @type {string} */ entry) => kinds.some(({ kind }) => kind === entry.match(KIND_OF_ENTRY)?.[1]);
  return entriesOf(stock).filter(isKnown).join(",");
}

/** @param {Api["StockItem"]} item */
export function asEntry({ kind, count, name, footprint, sections }) {
  const words = [
    name?.replace(/[,;:=]/g, " "),
    footprint?.length && `${footprint.length}x${footprint.width}`,
    sections && "in sections",
  ].filter(Boolean);
  return words.length > 0 ? `${words.join(" ")} as ${kind}:${count}` : `${kind}:${count}`;
}
