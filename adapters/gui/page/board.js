// Shows the server's drawings of the boards, and converts between the screen and their squares.
import { byId, prefersStillness, svg } from "./dom.js";

export const CELL = 45;
const GLIDE = { duration: 170, easing: "ease-out" };
const MOST_ANIMATED = 12;

const root = byId("boards");
let view = null;

export const pieceLink = ({ side, kind }) => `#heterodox-${side ?? "loose"}-${kind}`;
export const layer = (level, name) => root.children[level].querySelector(`.${name}`);

/** Where a point, in squares from White's top left, is drawn. */
export function drawn({ x, y }) {
  const [width, height] = view.size;
  return view.flipped ? { x: CELL * (width - x), y: CELL * (height - y) } : { x: CELL * x, y: CELL * y };
}

export const centre = ({ x, y }) => drawn({ x: x + 0.5, y: y + 0.5 });

export function corner(place) {
  const { x, y } = centre(place);
  return { x: x - CELL / 2, y: y - CELL / 2 };
}

export const onScreen = (level, { x, y }) => new DOMPoint(x, y).matrixTransform(root.children[level].getScreenCTM());

/** The pointer in squares from White's top left of one level. */
export function pointOn(level, { clientX, clientY }) {
  const at = new DOMPoint(clientX, clientY).matrixTransform(root.children[level].getScreenCTM().inverse());
  const [x, y] = [at.x / CELL, at.y / CELL];
  return view.flipped ? { level, x: view.size[0] - x, y: view.size[1] - y } : { level, x, y };
}

export function pointAt(event) {
  const level = [...root.children].findIndex((board) => {
    const { left, right, top, bottom } = board.getBoundingClientRect();
    return event.clientX >= left && event.clientX < right && event.clientY >= top && event.clientY < bottom;
  });
  return level < 0 ? null : pointOn(level, event);
}

export const placeOf = (point) => point && { level: point.level, x: Math.floor(point.x), y: Math.floor(point.y) };
export const isOutside = ({ x, y }) => x < 0 || y < 0 || x >= view.size[0] || y >= view.size[1];

export function pieceAt(place) {
  const { x, y } = corner(place);
  return layer(place.level, "pieces").querySelector(`[x="${x}"][y="${y}"]`);
}

export function cageAt(place) {
  const { x, y } = corner(place);
  return layer(place.level, "floor").querySelector(`[transform="translate(${x} ${y})"] > .cage`);
}

function glide(piece, dx, dy) {
  if (!prefersStillness()) piece.animate({ transform: [`translate(${dx}px, ${dy}px)`, "none"] }, GLIDE);
}

/** Move a piece at once, ahead of the server's picture. */
export function anticipate(from, to, { glides }) {
  const [piece, start, end] = [pieceAt(from), corner(from), corner(to)];
  if (!piece) return;
  if (pieceAt(to) !== piece) pieceAt(to)?.remove();
  piece.setAttribute("x", end.x);
  piece.setAttribute("y", end.y);
  if (glides) glide(piece, start.x - end.x, start.y - end.y);
}

function standing() {
  const pieces = [...root.children].flatMap((board, level) =>
    [...board.querySelectorAll(".pieces > use")].map((node) => {
      const [kind, x, y] = [`${level}${node.getAttribute("href")}`, node.x.baseVal.value, node.y.baseVal.value];
      return [`${kind} ${x} ${y}`, { node, kind, x, y, running: node.getAnimations() }];
    }),
  );
  return new Map(pieces);
}

/** Each piece that has appeared glides in from the nearest place that one like it has left. */
function animate(before, after) {
  const gone = [...before].filter(([key]) => !after.has(key)).map(([, piece]) => piece);
  const come = [...after].filter(([key]) => !before.has(key)).map(([, piece]) => piece);
  for (const [key, { node }] of after) {
    for (const animation of before.get(key)?.running ?? []) animation.effect.target = node;
  }
  for (const piece of come.length > MOST_ANIMATED ? [] : come) {
    const distance = (other) => Math.hypot(other.x - piece.x, other.y - piece.y);
    const [origin] = gone.filter((other) => other.kind === piece.kind).sort((a, b) => distance(a) - distance(b));
    if (origin) gone.splice(gone.indexOf(origin), 1);
    if (origin) glide(piece.node, origin.x - piece.x, origin.y - piece.y);
    else piece.node.animate({ opacity: [0, 1] }, 2 * GLIDE.duration);
  }
}

function arrange() {
  const count = root.children.length;
  const columns = Math.ceil(Math.sqrt(count));
  const { x, width, height } = root.firstChild.viewBox.baseVal;
  const { style } = document.querySelector("main");
  root.dataset.count = count;
  style.setProperty("--label", `${Math.min((width * columns) / 48, 14)}px`);
  style.setProperty("--columns", columns);
  style.setProperty("--aspect", (columns * width) / (Math.ceil(count / columns) * height));
  style.setProperty("--margin", -x / width / columns);
  style.setProperty("--inset", `${(-100 * x) / width / columns}%`);
}

export function showBoards(next) {
  const alike = view?.flipped === next.flipped && view.variant === next.variant && !prefersStillness();
  const before = alike && standing();
  view = next;
  root.innerHTML = next.boards.join(""); // the server's drawing, which holds nothing that was pasted
  for (const board of root.children) {
    board.querySelector(".floor").after(svg("g", { class: "under" }));
    board.append(svg("g", { class: "over" }), svg("g", { class: "held" }));
  }
  arrange();
  if (before) animate(before, standing());
}
