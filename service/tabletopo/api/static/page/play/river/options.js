// The river of a battle: straight, drawn with a finger, or a line of the terrain set-up that the address names.
import { useLayoutEffect, useState } from "preact/hooks";
import { useAnswer } from "../../client/answers.js";
import { get } from "../../client/api.js";
import { BoardMap } from "../../map/board-map.js";
import { clamp, distance } from "../../map/geometry.js";
import { Shape } from "../../map/overlay.js";
import { Button } from "../../parts/buttons.js";
import { NumberField, Select } from "../../parts/fields.js";
import { html } from "../../parts/html.js";
import { Answered } from "../../parts/notices.js";
import { address } from "../../shell/address.js";
import { locate, onGrid } from "../../map/paths.js";
import { edgesOf, fingerReach } from "../drawing/places.js";
import { lineOf, useStroke } from "../drawing/strokes.js";
import { numberIn } from "../typed.js";
import { Scenery } from "./scenery.js";

/** @typedef {import("../games.js").OptionsProps} OptionsProps */

const USUAL = { width: 48, depth: 24, riverWidth: 4 };
const TABLE_SIDE = { min: 20, max: 240 };
const RIVER_WIDTH = { min: 0.25, max: 24 };
/** Any line may be the toxic one, but these kinds are offered before a road or a wall. */
const WATERCOURSES = ["river", "torrent", "stream", "polluted-watercourse"];

/** @param {OptionsProps} props */
export function RiverOptions({ onChange }) {
  const { setup } = address.value;
  return setup
    ? html`<${RiverOfSetup} id=${setup} onChange=${onChange} />`
    : html`<${OwnRiver} onChange=${onChange} />`;
}

/** @param {OptionsProps} props */
function OwnRiver({ onChange }) {
  const [typed, setTyped] = useState({ width: "", depth: "", riverWidth: "" });
  // Both are kept as shares of the table's sides, so that they outlast a change of its size.
  const [course, setCourse] = useState([
    [0, 0.5],
    [1, 0.5],
  ]);
  const [bridges, setBridges] = useState(/** @type {Point[]} */ ([]));

  /** @type {(name: keyof typeof typed, span: {min: number, max: number}) => number} */
  const measure = (name, { min, max }) => clamp(numberIn(typed[name]) ?? USUAL[name], min, max);
  const board = { width: measure("width", TABLE_SIDE), depth: measure("depth", TABLE_SIDE) };
  const width = measure("riverWidth", RIVER_WIDTH);
  const inInches = (/** @type {Point} */ [x, y]) => onGrid([x * board.width, y * board.depth]);
  const inShares = (/** @type {Point} */ [x, y]) => [x / board.width, y / board.depth];
  const path = course.map(inInches);
  const crossings = bridges.map((bridge) => ({ at: onGrid(locate(path, inInches(bridge)).at) }));

  useLayoutEffect(() => onChange({ river: { path, width, crossings, board } }), [typed, course, bridges]);

  /** @type {(at: Point, inchesPerPixel: number) => void} */
  function onTap(at, inchesPerPixel) {
    const reach = width / 2 + fingerReach(inchesPerPixel);
    const others = bridges.filter((_, index) => distance(crossings[index].at, at) > reach);
    if (others.length < bridges.length) setBridges(others);
    else if (locate(path, at).away <= reach) setBridges([...bridges, inShares(at)]);
  }
  const { stroke, onDrag } = useStroke((points, inchesPerPixel) => {
    setCourse(lineOf(points, { width, places: edgesOf(board), reach: fingerReach(inchesPerPixel) }).path.map(inShares));
    setBridges([]);
  }, onTap);

  /** @type {(label: string, name: keyof typeof typed, span: object) => Children} */
  const field = (label, name, span) => html`
    <${NumberField}
      label=${label} placeholder=${USUAL[name]} ...${span} value=${typed[name]}
      onChange=${(/** @type {string} */ text) => setTyped({ ...typed, [name]: text })}
    />
  `;
  const turnFlow = html`<${Button} onPress=${() => setCourse(course.toReversed())}>Turn the flow<//>`;
  return html`
    <p>Draw your river the way that it flows, or keep this one. Tap it to add or remove a bridge.</p>
    <${BoardMap} board=${board} label="The river" onTap=${onTap} onDrag=${onDrag} tools=${turnFlow}>
      <${Scenery} board=${board} river=${{ path, width, crossings, terrain: [] }} />
      ${stroke && html`<${Shape} of=${{ path: stroke }} />`}
    <//>
    <div class="fields">
      ${field("Table width, in", "width", TABLE_SIDE)}${field("Table depth, in", "depth", TABLE_SIDE)}
      ${field("River width, in", "riverWidth", RIVER_WIDTH)}
    </div>
  `;
}

/** @param {OptionsProps & {id: string}} props */
function RiverOfSetup({ id, onChange }) {
  const layout = useAnswer(id, (signal) => get("/v1/sessions/{id}/layout", { path: { id }, signal }));
  const [picked, setPicked] = useState("");
  const [isReversed, setReversed] = useState(false);
  const lines = layout.value?.pieces.filter(({ path }) => path) ?? [];
  const likeliest = lines.find(({ kind }) => WATERCOURSES.includes(kind)) ?? lines.at(0);
  const line = lines.find((each) => each.id === picked) ?? likeliest;
  useLayoutEffect(() => {
    onChange({ session: id, river: { piece: line?.id, flow: isReversed ? "reverse" : "forward" } });
  }, [id, line?.id, isReversed]);

  /** @param {Api["Layout"]} layout */
  function choice({ board, pieces }) {
    if (!line?.path) return html`<p>That table has no river or other line.</p>`;
    const terrain = pieces.filter((piece) => piece !== line).map(({ outline }) => outline);
    const river = { ...line, path: isReversed ? line.path.toReversed() : line.path, terrain };
    const options = lines.map((each) => ({ id: each.id, name: `${each.name} ${each.id}` }));
    const turnFlow = html`<${Button} onPress=${() => setReversed(!isReversed)}>Turn the flow<//>`;
    return html`
      <${Select} label="The toxic one" options=${options} value=${line.id} onChange=${setPicked} />
      <${BoardMap} board=${board} label="The river" tools=${turnFlow}><${Scenery} board=${board} river=${river} /><//>
    `;
  }
  return html`<${Answered} answer=${layout}>${choice}<//>`;
}
