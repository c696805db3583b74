// The board of a session: the server's plain map, with labels and previews over it. It takes taps and arrow keys.
import { request } from "./api.js";
import { fill, svg } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const points = (path) => path.join(" ");

function middle({ path, outline }) {
  if (path) return path[Math.floor(path.length / 4)];
  const halfway = (values) => (Math.min(...values) + Math.max(...values)) / 2;
  return [0, 1].map((axis) => halfway(outline.map((corner) => corner[axis])));
}

export function board(url, { width, depth }, ontap) {
  const unit = Math.max(width, depth) / 72;
  const picture = svg("image", { width: Math.ceil(width), height: Math.ceil(depth) });
  const [labels, ghosts, cursor] = [svg("g"), svg("g"), svg("circle", { class: "cursor", r: 1.5 * unit })];
  let [at, drawn] = [[width / 2, depth / 2], null];

  function aim([x, y]) {
    const within = (value, most) => Math.round(10 * Math.max(0, Math.min(most, value))) / 10;
    at = [within(x, width), within(y, depth)];
    cursor.setAttribute("transform", `translate(${at})`);
    return at;
  }

  function onclick({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM().inverse());
    ontap(aim([x, y]));
  }

  function onkeydown(event) {
    const way = ARROWS[event.key];
    if (way) aim(at.map((value, axis) => value + way[axis] * (event.shiftKey ? 6 : 1)));
    else if (event.key === "Enter" || event.key === " ") ontap(at);
    else return;
    event.preventDefault();
  }

  async function show({ pieces, trails, zones }) {
    const label = (thing) => svg("text", { transform: `translate(${middle(thing)})`, "font-size": 2 * unit }, thing.id);
    const outlines = zones.map(({ outline }) => svg("polygon", { class: "zone", points: points(outline) }));
    fill(labels, outlines, [...pieces.filter((piece) => piece.path || !piece.anchor), ...trails].map(label));
    const wanted = JSON.stringify([pieces, trails]);
    if (wanted === drawn) return;
    drawn = wanted;
    const image = await request(`${url}?format=svg&style=plain`).then(
      (answer) => answer.blob(),
      () => null,
    );
    if (drawn !== wanted) return;
    if (!image) {
      drawn = null;
      setTimeout(() => drawn ?? show({ pieces, trails, zones }), 2000);
      return;
    }
    URL.revokeObjectURL(picture.getAttribute("href"));
    picture.setAttribute("href", URL.createObjectURL(image));
  }

  function sketch({ pieces = [], trails = [], taps = [], source, wrong }) {
    const shapes = pieces.flatMap((piece) => [piece, ...(piece.parts ?? []), ...(piece.crossings ?? [])]);
    const lines = [...trails, ...pieces.filter(({ outline }) => !outline)];
    fill(
      ghosts,
      source && svg("polygon", { class: "source", points: points(source.outline) }),
      shapes.map(({ outline }) => outline && svg("polygon", { class: "ghost", points: points(outline) })),
      lines.map(
        ({ path, width }) =>
          path && svg("polyline", { class: "ghost-trail", points: points(path), "stroke-width": width ?? 2 }),
      ),
      taps.map(([cx, cy]) => svg("circle", { class: wrong ? "mark wrong" : "mark", cx, cy, r: 0.8 * unit })),
    );
  }

  const about = "The board. Arrow keys move the cursor, Shift moves it faster, and Enter picks the point.";
  const frame = {
    class: "board",
    viewBox: `0 0 ${width} ${depth}`,
    tabindex: 0,
    role: "application",
    "aria-label": about,
  };
  const element = svg("svg", { ...frame, onclick, onkeydown }, picture, labels, ghosts, cursor);
  aim(at);
  return { element, show, sketch };
}
