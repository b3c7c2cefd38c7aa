// The evaluation bar and the best lines.
import { update, updateDetails } from "../common/changes.js";
import { byId, html, inputById } from "../common/dom.js";
import { lineWords, resultFigures, scoreWords, turnsOf } from "../common/words.js";
import { unfold } from "../game/playing.js";
import { found, isThinking } from "../game/search.js";
import { state } from "../game/state.js";
import { GAMES } from "../games.js";

const CENTIPAWNS_FOR_THREE_TO_ONE = 280;
const FINAL_SHARES = { "1-0": 1, "0-1": 0, "1/2-1/2": 0.5 };

const list = byId("lines");
let pointedAt = 0;

/** The line whose first turn is drawn on the board. */
export const advisedLine = () => (state.analysing && found.fresh ? (found.lines[pointedAt] ?? found.lines[0]) : null);

/** Of the points, from 0 to 1. @param {Score} score */
export function whitesShare({ cp = 0, mate }) {
  if (mate !== undefined) return Number(mate > 0);
  return Math.min(0.97, Math.max(0.03, 1 / (1 + 3 ** (-cp / CENTIPAWNS_FOR_THREE_TO_ONE))));
}

/** @param {number} share @param {boolean} flipped */
function showGauge(share, flipped) {
  const [gauge, percent] = [byId("gauge"), Math.round(100 * share)];
  gauge.classList.toggle("on", state.analysing);
  gauge.classList.toggle("flipped", flipped);
  gauge.style.setProperty("--share", `${percent}%`);
  gauge.setAttribute("aria-valuenow", String(percent));
}

/** @param {number} place */
function point(place) {
  pointedAt = place;
  updateDetails();
}

/** @param {number} place */
function lineButton(place) {
  /** The second half of a double click would play a line of the next position. @param {MouseEvent} event */
  const click = ({ detail }) => {
    const line = found.fresh && !found.playing && !isThinking() && found.lines[place];
    if (line && detail < 2) unfold(turnsOf(line.plies)[0]);
  };
  const pointerover = () => point(place);
  return html("button", { click, pointerover, focus: pointerover }, html("b"), html("span"));
}

/** @param {View} view */
export function showAnalysis({ result, variant, flipped }) {
  const on = state.analysing;
  const over = result !== "*";
  const lines = on && !over ? found.lines : [];
  const best = lines.at(0);
  showGauge(over ? FINAL_SHARES[result] : whitesShare(best ?? {}), flipped);
  inputById("analyse").checked = on;
  byId("score").textContent = !on ? "" : over ? resultFigures(result) : best ? scoreWords(best) : "…";
  byId("source").textContent = best && found.playing ? "Engine’s thinking" : "Live analysis";
  byId("depth").textContent = best && found.fresh ? `depth ${best.depth}` : "";
  for (const node of [list, byId("score")]) node.classList.toggle("stale", !found.fresh && !over);
  list.classList.toggle("on", on && !over);
  // The buttons stay while their lines change, or a click could fall between two of them.
  while (list.children.length > lines.length) list.lastChild?.remove();
  while (list.children.length < lines.length) list.append(lineButton(list.children.length));
  lines.forEach((line, place) => {
    const [button, words] = [list.children[place], lineWords(line.plies, GAMES[variant].turn.own_numbers)];
    button.setAttribute("aria-disabled", String(found.playing || isThinking()));
    button.setAttribute("title", words);
    button.classList.toggle("whole", line.mate !== undefined);
    button.children[0].textContent = scoreWords(line);
    button.children[1].textContent = words;
  });
}

/** @param {boolean} on */
export function analyse(on) {
  Object.assign(state, { analysing: on }, on && { tool: "analysis" });
  update();
}

export function watchAnalysis() {
  list.addEventListener("pointerleave", () => point(0));
  byId("analyse").addEventListener("change", () => analyse(inputById("analyse").checked));
}
