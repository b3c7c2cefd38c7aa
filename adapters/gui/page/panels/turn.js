// The card that says whose turn it is and what can be done, with the palette of actions.
import { confirmAim, hand, pickTool } from "../board/pointer.js";
import { update } from "../common/changes.js";
import { byId, html, updateChildren } from "../common/dom.js";
import { actionIcon } from "../common/icons.js";
import { SIDES, capitalised, counted, notationOf, reasonWords, resultWords, sentence } from "../common/words.js";
import { takeBack } from "../game/edits.js";
import { playAgain } from "../game/loading.js";
import { endTurn, enter, goTo, isOpenEnd, shown, unfold } from "../game/playing.js";
import { found, isThinking } from "../game/search.js";
import { atEnd, isBegun, isPerson, state } from "../game/state.js";
import { branchOf, endOf, lineFrom } from "../game/tree.js";
import { GAMES } from "../games.js";
import { openStarting } from "./starting.js";

/** @type {Record<number, string>} */
const STEPS = { 1: "one step", 2: "two steps" };

let lastClicked = "";

/** @param {string} label @param {() => unknown} act */
function offer(label, act, primary = false) {
  /**
   * The second half of a double click isn't meant for a button that the first half has put under the pointer.
   * @param {MouseEvent} event
   */
  const click = ({ detail }) => {
    if (detail > 1 && label !== lastClicked) return;
    lastClicked = label;
    act();
  };
  return html("button", { class: primary && "primary", click }, label);
}

/** @param {boolean} paused */
function pause(paused) {
  Object.assign(state, { paused, live: true });
  update();
}

/** By the rules, or by the record. @param {View} view */
const resultOf = ({ result }) => (result === "*" ? (isBegun() ? undefined : state.node.result) : result);
const isWaiting = () => state.paused || !isOpenEnd();

/** @param {View} view */
function status(view) {
  const [{ side, series }, result] = [view, resultOf(view)];
  const check = view.check ? ", in check" : "";
  if (result) return resultWords(result);
  if (isThinking()) return `${SIDES[side]} is thinking${check}…`;
  if (series) return `${SIDES[side]}: move ${series.made + 1} of ${series.length}${check}`;
  return `${SIDES[side]} to move${check}`;
}

/** @param {Effect} effect */
function effectWords({ notation, chain, lost }) {
  /** @param {Piece} piece */
  const named = ({ side, kind }) => (side ? `${SIDES[side].toLowerCase()} ${kind}` : kind);
  const captures = chain.map(({ piece }, step) => (chain.length > 1 ? `(${step + 1}) ` : "a ") + named(piece));
  const leaves = lost.length ? ` A ${lost.map(named).join(" and a ")} would leave the game.` : "";
  return captures.length ? `${notation} takes ${captures.join(", ")}.${leaves}` : notation;
}

/** What the person is to do next within a turn. @param {View} view @param {Card} card */
function nextStep(view, card) {
  const { entry } = hand;
  if (entry.tool) return card.actions[entry.tool]?.advice ?? "";
  if (view.complete) return card.may_end;
  const steps = entry.automatic ? Math.max(...entry.following.map(({ path }) => path.length)) - entry.trail.length : 0;
  if (steps === 1 && entry.trail.length > 1) return "Take one more step.";
  if (steps) return `Take ${STEPS[steps] ?? counted(steps, "step")}.`;
  return state.mode === "both" ? "" : "Your turn.";
}

function endingWords() {
  const how = state.node === endOf(state.game.root) ? (state.game.tags.Termination ?? "") : "";
  return /^(normal|\?|)$/i.test(how) ? "The record ends here." : sentence(capitalised(how));
}

/** @param {View} view */
function advice(view) {
  const [{ aim }, { card }] = [hand, GAMES[view.variant]];
  if (view.result !== "*") return `${reasonWords(view, card)}.`;
  if (aim?.choices[0]?.reason) return sentence(`not legal: ${aim.choices[0].reason}`);
  if (hand.objection) return sentence(`not legal: ${hand.objection}`);
  if (aim?.effect) return effectWords(aim.effect);
  if (aim?.held) return `${aim.choices[0].part}: tap again to confirm.`;
  if (found.wantsHint) return "Looking for a hint…";
  if (found.hint) return `Hint: ${found.hint.plies.map(notationOf).join(" ")}`;
  if (shown.unfolding) return "";
  if (resultOf(view)) return endingWords();
  if (!atEnd() && !isBegun()) {
    const end = branchOf(state.node) ? "this variation ends" : "the end";
    return `${counted(lineFrom(state.node).length, "move")} before ${end}.`;
  }
  if (!isPerson(view.side)) return isWaiting() ? "The engine is paused." : "";
  const threats = view.threats.map(({ tail, head }) => `${tail} takes ${head}`).join(", or ");
  return threats ? `The check: ${threats}, and the chain goes on to the king.` : nextStep(view, card);
}

/** @param {View} view */
function offers(view) {
  const { entry, aim } = hand;
  if (shown.unfolding) return [state.mode === "watch" && offer("Pause", () => pause(true))];
  const hint = found.hint && offer("Play it", () => found.hint && unfold(found.hint.plies), true);
  if (!atEnd() && !entry.choices.length) return [hint, offer("To the end", () => goTo(endOf(state.node)))];
  if (resultOf(view) && !aim?.held) return [hint || offer("Play again", playAgain, true)];
  if (!isPerson(view.side)) {
    if (isWaiting()) return [hint, offer("Resume", () => pause(false), !hint)];
    return [state.mode === "watch" && offer("Pause", () => pause(true))];
  }
  const stop = () => hand.entry.detour && enter([...state.entered, hand.entry.detour.part]);
  return [
    aim?.held ? offer("Confirm", () => confirmAim(), true) : hint,
    view.complete && offer("End turn", endTurn, !hint),
    entry.detour && offer("Stop here", stop),
    (isBegun() || Boolean(view.series?.made && atEnd())) && offer("Take back", takeBack),
  ];
}

/** @param {View} view */
function showPalette(view) {
  const [{ entry }, { card }, { mode }] = [hand, GAMES[view.variant], state];
  const side = mode === "w" || mode === "b" ? mode : view.side;
  const powers = view.powers[side] ?? [];
  const kinds = new Set([card.plain, ...powers, ...entry.tools].filter(Boolean));
  const buttons = [...kinds].map((kind) => {
    const attributes = { "aria-pressed": String(kind === entry.tool), disabled: !entry.tools.includes(kind) && "" };
    const title = card.actions[kind]?.advice;
    const count = powers.filter((each) => each === kind).length;
    const label = [actionIcon(card, kind), kind, count > 1 && html("sup", {}, ` ×${count}`)];
    return html("button", { ...attributes, title, click: () => pickTool(kind) }, label);
  });
  byId("palette").hidden = !buttons.length || mode === "watch" || (!entry.tools.length && !atEnd());
  byId("palette").classList.toggle("idle", !entry.tools.length);
  updateChildren(byId("palette"), buttons);
}

/** @param {View} view */
export function showTurn(view) {
  updateChildren(byId("status"), status(view));
  updateChildren(byId("advice"), advice(view));
  byId("turn").classList.toggle("over", Boolean(resultOf(view)));
  byId("turn").classList.toggle("thinking", isThinking());
  if (shown.current) updateChildren(byId("offers"), offers(view));
  if (shown.current) showPalette(view);
}

/** In place of a turn that the server has no view of. @param {string} reason */
export function showRefusal(reason) {
  const canGoBack = isBegun() || Boolean(state.node.parent);
  const back = () => goTo(isBegun() ? state.node : state.node.parent);
  updateChildren(byId("status"), "This position can’t be shown");
  updateChildren(byId("advice"), reason);
  updateChildren(byId("offers"), [canGoBack && offer("Go back", back), offer("Choose a game", openStarting, true)]);
  byId("turn").classList.remove("over", "thinking");
  byId("palette").hidden = true;
}
