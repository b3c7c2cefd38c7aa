// Asks what each promoted pawn becomes, in a column of pieces over its square.
import { byId, html, setChildren } from "../common/dom.js";
import { CELL, centre, onScreen, piecePicture } from "./board.js";

const SMALLEST_BUTTON = 44;
const veil = byId("promotion");
/** @type {((piece: Piece | null) => void) | null} */
let answer = null;

export const isPromoting = () => answer !== null;

export function cancelPromotion() {
  const wasOpen = isPromoting();
  answer?.(null);
  return wasOpen;
}

/** @param {Place} place @param {Piece[]} pieces @returns {Promise<Piece | null>} */
function askForPiece(place, pieces) {
  const table = byId("table").getBoundingClientRect();
  const middle = onScreen(place.level, centre(place));
  const cell = onScreen(place.level, { x: CELL, y: 0 }).x - onScreen(place.level, { x: 0, y: 0 }).x;
  const size = Math.max(cell, SMALLEST_BUTTON);
  const upwards = middle.y + size * (pieces.length - 0.5) > table.bottom;
  const buttons = pieces.map((piece) =>
    html("button", { "aria-label": piece.kind, click: () => answer?.(piece) }, piecePicture(piece)),
  );
  const column = html("div", { class: upwards && "upwards" }, buttons);
  column.style.setProperty("--size", `${size}px`);
  column.style.left = `${middle.x - table.left - size / 2}px`;
  column.style.top = `${middle.y - table.top - size * (upwards ? pieces.length - 0.5 : 0.5)}px`;
  setChildren(veil, column);
  veil.hidden = false;
  buttons[0].focus({ preventScroll: true });
  return new Promise((resolve) => {
    answer = (piece) => {
      [answer, veil.hidden] = [null, true];
      resolve(piece);
    };
  });
}

/**
 * The one of these choices that has the promotions wanted, or null if the person backs out.
 * @param {Gesture[]} choices
 */
export async function choosePromotions(choices) {
  let left = choices;
  for (const [pawn, { place }] of choices[0].promotions.entries()) {
    const pieces = new Map(left.map(({ promotions }) => [promotions[pawn].piece.kind, promotions[pawn].piece]));
    const piece = await askForPiece(place, [...pieces.values()]);
    if (!piece) return null;
    left = left.filter(({ promotions }) => promotions[pawn].piece.kind === piece.kind);
  }
  return left[0];
}

veil.addEventListener("click", ({ target }) => target === veil && cancelPromotion());
