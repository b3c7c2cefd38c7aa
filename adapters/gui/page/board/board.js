// Shows the server's drawings of the boards, and converts between the screen and their squares.
import { as, byId, prefersStillness, svg } from "../common/dom.js";

export const CELL = 45;
const GLIDE = { duration: 170, easing: "ease-out" };
const MOST_ANIMATED = 12;

const root = byId("boards");
/** @type {Drawing} */
let drawing = { boards: [], size: [0, 0], places: [], variant: "", flipped: false };

/** @param {number} level */
const boardOf = (level) => as(root.children[level], SVGSVGElement);
/** @param {number} level */
const toScreen = (level) => boardOf(level).getScreenCTM() ?? new DOMMatrix();

/** @param {Piece} piece */
export const pieceLink = ({ side, kind }) => `#heterodox-${side ?? "loose"}-${kind}`;
/** @param {Piece} piece */
export const piecePicture = (piece) =>
  svg("svg", { viewBox: `0 0 ${CELL} ${CELL}`, "aria-hidden": "true" }, svg("use", { href: pieceLink(piece) }));
/** @param {number} level @param {string} name */
export const layer = (level, name) => as(boardOf(level).querySelector(`.${name}`), SVGElement);

/** Where a point, in squares from White's top left, is drawn. @param {Point} point */
export function drawn({ x, y }) {
  const [width, height] = drawing.size;
  return drawing.flipped ? { x: CELL * (width - x), y: CELL * (height - y) } : { x: CELL * x, y: CELL * y };
}

/** @param {Point} square */
export const centre = ({ x, y }) => drawn({ x: x + 0.5, y: y + 0.5 });

/** @param {Point} square */
export function corner(square) {
  const { x, y } = centre(square);
  return { x: x - CELL / 2, y: y - CELL / 2 };
}

/** @param {number} level @param {Point} point */
export const onScreen = (level, { x, y }) => new DOMPoint(x, y).matrixTransform(toScreen(level));

/** The pointer in squares from White's top left of one level. @param {number} level @param {MouseEvent} event */
export function pointOn(level, { clientX, clientY }) {
  const at = new DOMPoint(clientX, clientY).matrixTransform(toScreen(level).inverse());
  const [x, y] = [at.x / CELL, at.y / CELL];
  return drawing.flipped ? { level, x: drawing.size[0] - x, y: drawing.size[1] - y } : { level, x, y };
}

/** On the level that the pointer is over, or else beside. Neighbours share their margins. @param {MouseEvent} event */
export function pointAt(event) {
  const points = [...root.children].flatMap((board, level) => {
    const { left, right, top, bottom } = board.getBoundingClientRect();
    const isOver = event.clientX >= left && event.clientX < right && event.clientY >= top && event.clientY < bottom;
    return isOver ? pointOn(level, event) : [];
  });
  return points.find((point) => !isOutside(point)) ?? points.at(0);
}

/** @param {Place | undefined} point */
export const placeOf = (point) => point && { level: point.level, x: Math.floor(point.x), y: Math.floor(point.y) };
/** @param {Point} point */
export const isOutside = ({ x, y }) => x < 0 || y < 0 || x >= drawing.size[0] || y >= drawing.size[1];
/** @param {Place | undefined} a @param {Place | undefined} b */
export const samePlace = (a, b) => a !== undefined && a.level === b?.level && a.x === b.x && a.y === b.y;

/** @param {string} name */
export const placeNamed = (name) => drawing.places.find((place) => place.name === name);
/** @param {Place | undefined} point */
export const namedPlaceAt = (point) =>
  drawing.places.findLast((place) => samePlace(place, placeOf(point)) && !isOutside(place));

/** @param {Place} place @returns {SVGElement | null} */
export function pieceAt(place) {
  const { x, y } = corner(place);
  return layer(place.level, "pieces").querySelector(`[x="${x}"][y="${y}"]`);
}

/** @param {Place} place @returns {SVGElement | null} */
export function cageAt(place) {
  const { x, y } = corner(place);
  return layer(place.level, "floor").querySelector(`[transform="translate(${x} ${y})"]:has(> .cage)`);
}

/** @param {Element} piece @param {number} dx @param {number} dy */
function glide(piece, dx, dy) {
  if (!prefersStillness()) piece.animate({ transform: [`translate(${dx}px, ${dy}px)`, "none"] }, GLIDE);
}

/** Move a piece at once, ahead of the server's picture. @param {Place} from @param {Place} to */
export function anticipate(from, to, { glides = true } = {}) {
  const [piece, start, end] = [pieceAt(from), corner(from), corner(to)];
  if (!piece) return;
  if (pieceAt(to) !== piece) pieceAt(to)?.remove();
  piece.setAttribute("x", String(end.x));
  piece.setAttribute("y", String(end.y));
  if (glides) glide(piece, start.x - end.x, start.y - end.y);
}

/** Let copies of these things follow the pointer, until `dropAll`. @param {Place} place @param {SVGElement[]} things */
export function lift(place, things) {
  for (const thing of things) {
    const copy = as(thing.cloneNode(true), SVGElement);
    copy.classList.remove("replaced");
    layer(place.level, "held").append(copy);
    thing.classList.add("lifted");
  }
  root.classList.add("dragging");
}

/** @param {Place} place Where the things were lifted. @param {MouseEvent} event */
export function carry(place, event) {
  const [from, to] = [centre(place), drawn(pointOn(place.level, event))];
  layer(place.level, "held").setAttribute("transform", `translate(${to.x - from.x} ${to.y - from.y})`);
}

export function dropAll() {
  for (const thing of root.querySelectorAll(".lifted")) thing.classList.remove("lifted");
  for (const held of root.querySelectorAll(".held")) held.replaceChildren();
  root.classList.remove("dragging");
}

function standing() {
  const pieces = [...root.children].flatMap((board, level) =>
    [...board.querySelectorAll(".pieces > use")].map((node) => {
      const [x, y] = ["x", "y"].map((axis) => Number(node.getAttribute(axis)));
      return { node, kind: `${level}${node.getAttribute("href")}`, x, y, running: node.getAnimations() };
    }),
  );
  return new Map(pieces.map((piece) => [`${piece.kind} ${piece.x} ${piece.y}`, piece]));
}

/**
 * Each piece that has appeared glides in from the nearest place that one like it has left.
 * @param {ReturnType<typeof standing>} before @param {ReturnType<typeof standing>} after
 */
function animate(before, after) {
  const gone = [...before].filter(([key]) => !after.has(key)).map(([, piece]) => piece);
  const come = [...after].filter(([key]) => !before.has(key)).map(([, piece]) => piece);
  for (const [key, { node }] of after) {
    for (const { effect } of before.get(key)?.running ?? []) if (effect instanceof KeyframeEffect) effect.target = node;
  }
  for (const piece of come.length > MOST_ANIMATED ? [] : come) {
    /** @param {Point} other */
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
  const { x, width, height } = boardOf(0).viewBox.baseVal;
  const shape = {
    label: `${Math.min((width * columns) / 48, 14)}px`,
    columns,
    aspect: (columns * width) / (Math.ceil(count / columns) * height),
    margin: -x / width / columns,
    inset: `${(-100 * x) / width / columns}%`,
  };
  root.dataset.count = String(count);
  for (const [name, value] of Object.entries(shape)) byId("page").style.setProperty(`--${name}`, String(value));
}

/** Says whether they are other boards than before. @param {Drawing} next */
export function showBoards(next, { glides = true } = {}) {
  if (next === drawing) return false;
  const alike = drawing.flipped === next.flipped && drawing.variant === next.variant;
  const before = alike && glides && !prefersStillness() && standing();
  drawing = next;
  root.innerHTML = next.boards.join(""); // the server's drawing, which holds nothing that was pasted
  for (const [level, board] of [...root.children].entries()) {
    layer(level, "floor").after(svg("g", { class: "under" }));
    board.append(svg("g", { class: "over" }), svg("g", { class: "held" }));
  }
  arrange();
  if (before) animate(before, standing());
  return true;
}
