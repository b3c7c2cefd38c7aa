// Makes elements. Text always goes in as text.
const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

/** An attribute that is a function listens for the event of that name. */
export const html = (name, attributes = {}, ...children) => fill(document.createElement(name), attributes, children);

export const svg = (name, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, name), attributes, children);

export function setChildren(node, ...children) {
  node.replaceChildren();
  fill(node, {}, children);
}

/** Leaves the old children if they look the same, so that a button keeps its focus and a click under way. */
export function updateChildren(node, ...children) {
  if (html("div", {}, ...children).innerHTML !== node.innerHTML) setChildren(node, ...children);
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
