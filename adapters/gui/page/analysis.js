// The evaluation bar and the best lines.
import { byId, html } from "./dom.js";
import { shown, unfold } from "./game.js";
import { GAMES } from "./games.js";
import { found, isThinking } from "./search.js";
import { state } from "./state.js";
import { lineWords, scoreWords, turnsOf } from "./words.js";

const CENTIPAWNS_FOR_THREE_TO_ONE = 280;
const FINAL_SHARES = { "1-0": 1, "0-1": 0, "1/2-1/2": 0.5 };

const list = byId("lines");
let pointedAt = 0;

/** The line whose first turn is drawn on the board. */
export const advisedLine = () => (state.analysing && found.fresh ? (found.lines[pointedAt] ?? found.lines[0]) : null);

function whitesShare(line) {
  if (!line) return 0.5;
  if (line.mate !== undefined) return Number(line.mate > 0);
  return Math.min(0.97, Math.max(0.03, 1 / (1 + 3 ** (-line.cp / CENTIPAWNS_FOR_THREE_TO_ONE))));
}

export function showAnalysis() {
  const { result, variant, flipped } = shown.view;
  const [on, over] = [state.analysing, result !== "*"];
  const lines = on && !over ? found.lines : [];
  const percent = Math.round(100 * (FINAL_SHARES[result] ?? whitesShare(lines[0])));
  const gauge = byId("gauge");
  gauge.classList.toggle("on", on);
  gauge.classList.toggle("flipped", flipped);
  gauge.style.setProperty("--share", `${percent}%`);
  gauge.setAttribute("aria-valuenow", percent);
  byId("score").textContent = !on ? "" : over ? result.replaceAll("1/2", "½") : lines[0] ? scoreWords(lines[0]) : "…";
  byId("source").textContent = lines[0] && found.playing ? "Engine’s thinking" : "Analysis";
  byId("depth").textContent = lines[0] && found.fresh ? `depth ${lines[0].depth}` : "";
  for (const node of [list, byId("score")]) node.classList.toggle("stale", !found.fresh && !over);
  list.classList.toggle("on", on && !over);
  // The buttons stay while their lines change, or a click could fall between two of them.
  while (list.children.length > lines.length) list.lastChild.remove();
  while (list.children.length < lines.length) list.append(html("button", {}, html("b"), html("span")));
  lines.forEach((line, place) => {
    const button = list.children[place];
    button.disabled = found.playing || isThinking();
    button.firstChild.textContent = scoreWords(line);
    button.lastChild.textContent = button.title = lineWords(line.plies, GAMES[variant].turn.own_numbers);
  });
}

export function watchLines(onChange) {
  const placeOf = ({ target }) => [...list.children].indexOf(target.closest("button"));
  const point = (place) => {
    pointedAt = place;
    onChange();
  };
  list.addEventListener("pointerover", (event) => point(placeOf(event)));
  list.addEventListener("pointerleave", () => point(0));
  list.addEventListener("click", (event) => {
    const line = found.fresh && found.lines[placeOf(event)];
    // The second half of a double click would play a line of the next position.
    if (line && event.detail < 2) unfold(turnsOf(line.plies)[0].plies);
  });
}
