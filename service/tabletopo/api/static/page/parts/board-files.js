// The files of a board, wherever that board stands.
import { useState } from "preact/hooks";
import { baseUrl, file } from "../client/api.js";
import { DownloadButton, fileName, renamed } from "./downloads.js";
import { Checkbox, Segments, Select } from "./fields.js";
import { html } from "./html.js";

/** @typedef {{route: string, path?: object, query?: object}} Source What stands before a file's name in its route. */

const SECONDS_TO_DRAW = 90;
const CHECKSUMS = 999_983;
export const UNITS = [
  { id: "in", name: "Inches" },
  { id: "cm", name: "Centimetres" },
];
export const PAPERS = [
  { id: "a4", name: "A4" },
  { id: "letter", name: "Letter" },
];
const FOUNDRY_VERSIONS = [
  { id: "14", name: "14" },
  { id: "13", name: "13" },
  { id: "12", name: "10 to 12" },
];

/** @param {{source: () => Source | Promise<Source>}} props */
export function BoardFiles({ source }) {
  const [units, setUnits] = useState("in");
  const [paper, setPaper] = useState("a4");
  const [foundryVersion, setFoundryVersion] = useState("13");
  const [isWalled, setWalled] = useState(false);
  const walls = { wallImpassable: isWalled, wallWoods: isWalled };
  const walled = isWalled ? "walled" : "";

  /**
   * @param {string} label
   * @param {string} name
   * @param {object} [options]
   * @param {string} [variant] Tells its name from that of the same file with other options.
   */
  function button(label, name, options = {}, variant = "") {
    /** @param {AbortSignal} signal */
    async function make(signal) {
      const { route, path, query } = await source();
      const call = { path, query: { ...query, ...options }, signal, patience: SECONDS_TO_DRAW };
      const made = await file("GET", `${route}/${name}`, call);
      if (name === "layout.json") return namedLayout(made);
      return variant ? renamed(made, made.name.replace(/\.\w+$/, `-${variant}$&`)) : made;
    }
    return html`<${DownloadButton} make=${make}>${label}<//>`;
  }

  return html`
    <h3>To set up a real table</h3>
    <div class="row fill">
      <${Segments} label="Units" options=${UNITS} value=${units} onChange=${setUnits} />
      <${Segments} label="Paper" options=${PAPERS} value=${paper} onChange=${setPaper} />
    </div>
    <div class="row fill">${button("Set-up sheet", "sheet.pdf", { units, paper, baseUrl }, `${units}-${paper}`)}</div>
    <h3>As a picture</h3>
    <div class="row fill">
      ${button("PNG", "map.png")}${button("PDF", "map.pdf")}${button("SVG", "map.svg")}
      ${button("PNG, board only", "map.png", { style: "plain" })}
    </div>
    <h3>For a virtual tabletop</h3>
    <${Checkbox} label="Wall off woods and impassable ground too" value=${isWalled} onChange=${setWalled} />
    <div class="row fill">
      ${button("Universal VTT", "map.uvtt", walls, walled)}${button("PlanarAlly", "map.dd2vtt", walls, walled)}
    </div>
    <div class="fields">
      <${Select} label="Foundry version" options=${FOUNDRY_VERSIONS} value=${foundryVersion} onChange=${setFoundryVersion} />
      ${button("Foundry scene", "scene.json", { foundryVersion, baseUrl }, `v${foundryVersion}`)}
    </div>
    <h3>For a program</h3>
    <div class="row fill">${button("JSON", "layout.json")}</div>
  `;
}

/** @param {File} json The server names every file but this, which is an ordinary answer. */
async function namedLayout(json) {
  const text = await json.text();
  const { theme, seed } = /** @type {Api["Layout"]} */ (JSON.parse(text));
  const checksum = [...text].reduce((sum, letter) => (31 * sum + letter.charCodeAt(0)) % CHECKSUMS, 0);
  return renamed(json, fileName([theme, seed ?? "", checksum, "layout"], "json"));
}
