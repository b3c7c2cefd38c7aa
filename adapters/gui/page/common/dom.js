// Makes elements. Text always goes in as text.
const SVG = "http://www.w3.org/2000/svg";
const DOWNLOAD_MS = 60_000;

/**
 * @typedef {Node | string | false | 0 | null | undefined} Child
 * @typedef {(Child | Child[])[]} Children
 * @typedef {Record<string, string | number | false | null | undefined | ((event: any) => unknown)>} Attributes
 */

/** @template {Element} T @param {unknown} node @param {new () => T} type */
export function as(node, type) {
  if (!(node instanceof type)) throw new TypeError(`this is no ${type.name}`);
  return node;
}

/** @param {string} id */
export const byId = (id) => as(document.getElementById(id), HTMLElement);
/** @param {string} id */
export const inputById = (id) => as(byId(id), HTMLInputElement);
/** @param {string} id */
export const selectById = (id) => as(byId(id), HTMLSelectElement);
/** @param {string} id */
export const dialogById = (id) => as(byId(id), HTMLDialogElement);

/** @template {Element} T @param {T} node @param {Attributes} attributes @param {Children} children */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, String(value));
  }
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

/**
 * An attribute that is a function listens for the event of that name.
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name @param {Attributes} attributes @param {Children} children
 */
export const html = (name, attributes = {}, ...children) => fill(document.createElement(name), attributes, children);

/** @param {string} name @param {Attributes} attributes @param {Children} children */
export const svg = (name, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, name), attributes, children);

/** @param {Element} node @param {Children} children */
export function setChildren(node, ...children) {
  node.replaceChildren();
  fill(node, {}, children);
}

/**
 * Leaves the old children if they look the same, so that a button keeps its focus and a click under way.
 * @param {Element} node @param {Children} children
 */
export function updateChildren(node, ...children) {
  if (html("div", {}, ...children).innerHTML === node.innerHTML) return;
  const focused = [...node.querySelectorAll("button")].findIndex((button) => button === document.activeElement);
  setChildren(node, ...children);
  node.querySelectorAll("button")[focused]?.focus();
}

/**
 * A button that is only called disabled keeps the focus, and with it the keys.
 * @param {string} id @param {unknown} on
 */
export const enable = (id, on) => byId(id).setAttribute("aria-disabled", String(!on));

/** @param {string} id @param {(event: MouseEvent) => unknown} act */
export function onClick(id, act) {
  byId(id).addEventListener("click", (event) => byId(id).getAttribute("aria-disabled") === "true" || act(event));
}

/** The second half of a double click would act on whatever has moved into place. @param {() => unknown} act */
export const once = (act) => (/** @type {MouseEvent} */ event) => event.detail < 2 && act();

/** @param {string} id @param {() => unknown} act */
export function onSubmit(id, act) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

/**
 * The radio buttons of one name, whose `value` is that of the checked one.
 * @param {string} form @param {string} name
 */
export const radios = (form, name) =>
  /** @type {RadioNodeList} */ (as(byId(form), HTMLFormElement).elements.namedItem(name));

export const isDialogOpen = () => document.querySelector("dialog[open]") !== null;
export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {string} name @param {string} type @param {string} text */
export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
