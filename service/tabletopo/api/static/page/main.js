import { battlefield } from "./battlefield.js";
import { faultList, fill, showFaults } from "./dom.js";
import { play } from "./play.js";
import { tables } from "./tables.js";
import { tournament } from "./tournament.js";
import { verify } from "./verify.js";

const views = new Map(Object.entries({ battlefield, tables, play, tournament, verify }));
const { view, ...asked } = Object.fromEntries(new URLSearchParams(location.search));
const name = views.has(view) ? view : "battlefield";
const tab = document.querySelector(`nav a[href$="=${name}"]`);
const main = document.querySelector("main");

tab.ariaCurrent = "page";
document.title = `${tab.textContent} · Tabletopo`;
views
  .get(name)(main, asked)
  .catch((error) => fill(main, showFaults(faultList(), error)));
// A seat's link differs from a watcher's only in its fragment, which alone would not load the page again.
addEventListener("hashchange", () => location.reload());
