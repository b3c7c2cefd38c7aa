// The players' names and unused powers, above and below the board.
import { byId, html, updateChildren } from "../common/dom.js";
import { actionIcon } from "../common/icons.js";
import { SIDES, printable } from "../common/words.js";
import { state } from "../game/state.js";
import { endOf } from "../game/tree.js";
import { GAMES } from "../games.js";
import { tagValue } from "./details.js";

/** @param {string} name */
const isEngineName = (name) => /^heterodox, strength \d+$/.test(name);

/** A finished game keeps its players, whoever is chosen to play now. @param {Side} side */
function nameOf(side) {
  const { game, mode, skill } = state;
  const [own, other] = [tagValue(SIDES[side]), tagValue(SIDES[side === "w" ? "b" : "w"])];
  if (endOf(game.root).result || mode === "both") return own || (isEngineName(other) ? "You" : SIDES[side]);
  if (mode !== side) return `heterodox, strength ${skill}`;
  return own && !isEngineName(own) ? own : "You";
}

/** @param {HTMLElement} strip @param {Side} side @param {View} view */
function showPlayer(strip, side, view) {
  const unused = view.powers[side] ?? [];
  const powers = [...new Set(unused)].map((kind) => {
    const count = unused.filter((each) => each === kind).length;
    const [title, picture] = [count > 1 ? `${kind} ×${count}` : kind, actionIcon(GAMES[view.variant].card, kind)];
    return html("span", { title, role: "img", "aria-label": title }, picture, count > 1 && html("sub", {}, `${count}`));
  });
  strip.classList.toggle("to-move", view.side === side && view.result === "*");
  updateChildren(
    strip,
    html("span", { class: `disc ${side}` }),
    html("span", { class: "name" }, printable(nameOf(side))),
    html("span", { class: "powers" }, powers),
  );
}

/** @param {View} view */
export function showPlayers(view) {
  showPlayer(byId("far"), view.flipped ? "w" : "b", view);
  showPlayer(byId("near"), view.flipped ? "b" : "w", view);
}
