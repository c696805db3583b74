import { baseUrl, withQuery } from "./api.js";
import { card, html, row } from "./dom.js";

const FILES = {
  "Set-up sheet": { format: "pdf", style: "print", ...baseUrl },
  "Sheet in cm": { format: "pdf", style: "print", units: "cm", ...baseUrl },
  PNG: { format: "png" },
  SVG: { format: "svg" },
  PDF: { format: "pdf" },
  "Plain PNG": { format: "png", style: "plain" },
  "Universal VTT": { format: "uvtt" },
  Foundry: { format: "foundry", ...baseUrl },
  JSON: {},
};

/** Links to each file of whatever stands at a link: by default, a layout. */
export function downloads(link, files = FILES) {
  const each = ([label, values]) =>
    html("a", { class: "button", href: withQuery(link, values), download: true }, label);
  return card(html("h2", {}, "Download"), row(Object.entries(files).map(each)));
}
