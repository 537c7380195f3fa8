// Builds elements. Strings only ever become text nodes, so nothing that a screen or a model says can be markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, (event) => reporting(() => value(event)));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, children);
}

export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

// An attribute that is a function listens for the event of that name.
export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// With `once`, the second half of a double click is ignored: it would answer something that has not been seen.
export function button(words, pressed, { key, once, ...attributes } = {}) {
  const click = (event) => (once && event.detail > 1) || pressed();
  const hint = key && h("kbd", { "aria-hidden": "true" }, key);
  return h("button", { type: "button", click, "aria-keyshortcuts": key, ...attributes }, words, hint);
}

export function form(attributes, submit, ...children) {
  const submitted = (event) => (event.preventDefault(), submit(Object.fromEntries(new FormData(event.target))));
  return h("form", { ...attributes, submit: submitted }, children);
}

export const field = (words, control) => h("label", { class: "field" }, h("span", {}, words), control);

// Each option is a value, or a value and its words.
export function select(name, options, chosen) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  return h("select", { name }, pairs.map(([value, words]) => h("option", { value, selected: value === chosen }, words)));
}

export const badge = (words, kind = "") => h("span", { class: `badge ${kind}` }, words);
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export const rounded = (number) => String(Number(number.toFixed(3)));

export function complain(words) {
  document.getElementById("problem").textContent = words;
}

// Screen readers announce only changes to a region that was there before.
export function news(...children) {
  const element = h("span", {}, children);
  document.getElementById("news").textContent = element.textContent;
  return element;
}

export async function reporting(work) {
  try {
    await work();
  } catch (error) {
    complain(error.message);
  }
}

// A click or a key that comes while the one before is being dealt with was not meant for what follows.
export function oneAtATime(area) {
  return async (work) => {
    if (area.ariaBusy === "true") return;
    area.ariaBusy = "true";
    complain("");
    await reporting(work);
    area.ariaBusy = "false";
  };
}
