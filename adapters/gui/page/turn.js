// The card that says whose turn it is and what can be done, with the palette of actions; and the players' names.
import { byId, html, updateChildren } from "./dom.js";
import { endTurn, goTo, newGame, shown, undo, unfold, update } from "./game.js";
import { GAMES } from "./games.js";
import { actionIcon } from "./icons.js";
import { confirmAim, hand, pickTool, putDown } from "./pointer.js";
import { found, isThinking } from "./search.js";
import { atEnd, isPerson, playerName, state } from "./state.js";
import { SIDES, counted, notationOf, reasonWords, resultWords } from "./words.js";

const STEPS = { 1: "one step", 2: "two steps" };

let lastClicked = "";

function offer(label, act, primary = false) {
  // The second half of a double click isn't meant for a button that the first half has put under the pointer.
  const click = ({ detail }) => {
    if (detail > 1 && label !== lastClicked) return;
    lastClicked = label;
    act();
  };
  return html("button", { class: primary && "primary", click }, label);
}

function pause(paused) {
  state.paused = paused;
  update();
}

export const takeBack = () => (hand.entry.trail.length > 1 ? putDown() : undo());

function status({ result, side, series, check }) {
  if (result !== "*") return resultWords(result);
  if (isThinking()) return `${SIDES[side]} is thinking…`;
  if (series) return `${SIDES[side]}: move ${series.made + 1} of ${series.length}`;
  return `${SIDES[side]} to move${check ? ", in check" : ""}`;
}

function effectWords({ notation, chain, lost }) {
  const named = ({ side, kind }) => (side ? `${SIDES[side].toLowerCase()} ${kind}` : kind);
  const captures = chain.map(({ piece }, step) => (chain.length > 1 ? `(${step + 1}) ` : "a ") + named(piece));
  const leaves = lost.length ? ` A ${lost.map(named).join(" and a ")} would leave the game.` : "";
  return captures.length ? `${notation} takes ${captures.join(", ")}.${leaves}` : notation;
}

function advice(view) {
  const { entry, aim } = hand;
  const { card } = GAMES[view.variant];
  if (view.result !== "*") return `${reasonWords(view.reason, card)}.`;
  if (aim?.effect) return effectWords(aim.effect);
  if (aim?.held) return `${aim.choices[0].part}: tap again to confirm.`;
  if (found.wantsHint) return "Looking for a hint…";
  if (found.hint && !state.entered.length) return `Hint: ${found.hint.plies.map(notationOf).join(" ")}`;
  if (!atEnd()) return `${counted(state.game.plies.length - state.cursor, "move")} before the end.`;
  if (!isPerson(view.side)) return state.paused ? "The engine is paused." : "";
  if (entry.tool) return card.actions[entry.tool]?.advice ?? "";
  if (view.complete) return card.may_end;
  const steps = entry.automatic ? Math.max(...entry.following.map(({ path }) => path.length)) - entry.trail.length : 0;
  if (steps === 1 && entry.trail.length > 1) return "Take one more step.";
  if (steps) return `Take ${STEPS[steps] ?? counted(steps, "step")}.`;
  return state.mode === "both" ? "" : "Your turn.";
}

function offers(view) {
  const { entry, aim } = hand;
  if (!atEnd() && !entry.choices.length) return [offer("To the end", () => goTo(Infinity))];
  if (view.result !== "*") return [offer("Play again", () => newGame(state.game.variant), true)];
  const hint = found.hint && !state.entered.length && offer("Play it", () => unfold(found.hint.plies), true);
  if (!isPerson(view.side)) {
    if (state.paused) return [offer("Resume", () => pause(false), true)];
    return [state.mode === "watch" && offer("Pause", () => pause(true))];
  }
  if (shown.unfolding) return [];
  const begun = state.entered.length || entry.trail.length > 1 || (view.series?.made && atEnd());
  const main = aim?.held ? offer("Confirm", confirmAim, true) : view.complete ? offer("End turn", endTurn, true) : hint;
  return [main, begun && offer("Take back", takeBack)];
}

function showPalette(view) {
  const { entry } = hand;
  const { card } = GAMES[view.variant];
  const side = isPerson(view.side) || state.mode === "watch" ? view.side : state.mode;
  const kinds = new Set([card.plain, ...(view.powers[side] ?? []), ...entry.tools].filter(Boolean));
  const buttons = [...kinds].map((kind) => {
    const attributes = { "aria-pressed": String(kind === entry.tool), disabled: !entry.tools.includes(kind) && "" };
    const title = card.actions[kind]?.advice;
    return html("button", { ...attributes, title, click: () => pickTool(kind) }, actionIcon(card, kind), kind);
  });
  byId("palette").hidden = !buttons.length || state.mode === "watch";
  updateChildren(byId("palette"), buttons);
}

function showPlayer(strip, side, view) {
  const powers = (view.powers[side] ?? []).map((kind) =>
    html("span", { title: kind, role: "img", "aria-label": kind }, actionIcon(GAMES[view.variant].card, kind)),
  );
  const name = playerName(side) ?? (state.mode === side ? "You" : SIDES[side]);
  strip.classList.toggle("to-move", view.side === side && view.result === "*");
  updateChildren(
    strip,
    html("span", { class: `disc ${side}` }),
    html("span", { class: "name" }, name),
    html("span", { class: "powers" }, powers),
  );
}

export function showTurn() {
  const { view } = shown;
  updateChildren(byId("status"), status(view));
  updateChildren(byId("advice"), advice(view));
  byId("turn").classList.toggle("over", view.result !== "*");
  byId("turn").classList.toggle("thinking", isThinking());
  updateChildren(byId("offers"), offers(view));
  showPalette(view);
  showPlayer(byId("far"), view.flipped ? "w" : "b", view);
  showPlayer(byId("near"), view.flipped ? "b" : "w", view);
}
