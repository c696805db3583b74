// Building elements. Strings always become text nodes, so nothing that a user wrote is ever read as markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const card = (...children) => html("section", { class: "card" }, children);
export const row = (...children) => html("div", { class: "row" }, children);
export const fields = (...children) => html("div", { class: "fields" }, children);
export const faded = (text) => html("p", { class: "faded" }, text);
export const more = (title, ...children) => html("details", {}, html("summary", {}, title), children);
export const button = (label, onclick, attributes) => html("button", { type: "button", onclick, ...attributes }, label);
export const submit = (label) => html("button", { class: "primary" }, label);
export const input = (label, name, attributes) => html("label", {}, label, html("input", { name, ...attributes }));

export const check = (label, name, value = "true") =>
  html("label", { class: "check" }, html("input", { type: "checkbox", name, value }), label);

export function select(label, name, options, attributes) {
  const choices = options.map(([value, text]) => html("option", { value }, text));
  return html("label", {}, label, html("select", { name, "aria-label": label, ...attributes }, choices));
}

export const named = (things) => things.map(({ id, name }) => [id, name]);

export function form(onsubmit, ...children) {
  return html("form", { class: "card", onsubmit: (event) => (event.preventDefault(), onsubmit()) }, children);
}

/** A form's fields that are not blank. */
export const valuesOf = (element) => Object.fromEntries([...new FormData(element)].filter(([, value]) => value !== ""));

export function setValues(element, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = element.elements.namedItem(name);
    if (field?.type === "checkbox") field.checked = field.value === String(value);
    else if (field) field.value = value ?? "";
  }
}

export const faultList = () => html("ul", { class: "faults", role: "alert" });

export function showFaults(list, error) {
  const faults = error ? (error.faults ?? [{ message: `That did not work: ${error.message}` }]) : [];
  return fill(
    list,
    faults.map(({ message }) => html("li", {}, message)),
  );
}

/** Wraps slow work: its area is dimmed, its faults are shown, and `current()` is false once a later call has begun. */
export function guarded(area, faults, work) {
  let calls = 0;
  return async (...values) => {
    const call = ++calls;
    const current = () => call === calls && area.isConnected;
    area.ariaBusy = true;
    showFaults(faults, null);
    await work(current, ...values).catch((error) => current() && showFaults(faults, error));
    if (current()) area.ariaBusy = false;
  };
}

export function rollView(roll) {
  const dice = (faces) => faces.map((face) => html("span", { class: "die" }, face));
  const later = (each) => [
    each.note ? faded(each.note) : row(dice(each.dice), `${each.id}: ${each.entry?.name ?? each.total}`),
    each.followUps.map(later),
  ];
  return [row(dice(roll.dice), html("strong", {}, roll.entry.name)), roll.followUps.map(later), faded(roll.entry.text)];
}

export function save(name, content) {
  const blob =
    content instanceof Blob ? content : new Blob([JSON.stringify(content, null, 2)], { type: "application/json" });
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Keeps the address bar a link to what is on show. */
export const remember = (values) => history.replaceState(null, "", `/?${new URLSearchParams(values)}`);
