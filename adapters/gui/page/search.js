// Keeps the engine on the one search that the state calls for: its own move, a hint or analysis.
import { prefersStillness } from "./dom.js";
import { shown, unfold, update } from "./game.js";
import { ask } from "./link.js";
import { notify } from "./notices.js";
import { atEnd, gameSoFar, isPerson, state } from "./state.js";
import { sentence } from "./words.js";

const FULL_SKILL = 20;
const ANALYSIS = { time: 60_000, skill: FULL_SKILL, lines: 3 };
const LONGEST_HINT_MS = 1500;
const PAUSE_MS = 450; // an instant reply is hard to follow

/**
 * What the engine has found. The `lines` are of an earlier position unless `fresh`. If `playing`, they come from the
 * search for its own move, at the chosen strength.
 */
export const found = { lines: [], fresh: false, playing: false, hint: null, wantsHint: false };

let position = "";
let job = null;

export const isThinking = () => job?.kind === "move";

export function askForHint() {
  found.wantsHint = !found.hint;
  found.hint = null;
  update();
}

function wantedSearch() {
  const { view, unfolding } = shown;
  if (view.result !== "*" || unfolding) return null;
  if (!isPerson(view.side) && atEnd() && !state.paused)
    return { kind: "move", time: state.time, skill: state.skill, lines: 1 };
  if (found.wantsHint)
    return { kind: "hint", time: Math.min(state.time, LONGEST_HINT_MS), skill: FULL_SKILL, lines: 1 };
  return state.analysing && !document.hidden ? { kind: "analysis", ...ANALYSIS } : null;
}

/** Call it before every rendering. */
export function planSearch(onLines) {
  const now = JSON.stringify(gameSoFar());
  if (now !== position) {
    // The server ends a search by itself when it is asked about another position.
    [position, job] = [now, null];
    Object.assign(found, { fresh: false, hint: null, wantsHint: false });
    if (state.cursor === 0) found.lines = [];
  }
  if (!shown.current) return;
  const wanted = wantedSearch();
  if (JSON.stringify(wanted) === JSON.stringify(job)) return;
  job = wanted;
  if (wanted) run(wanted, onLines);
  else ask("stop");
}

async function run(search, onLines) {
  const playing = search.kind === "move";
  const pause = playing && (state.mode === "watch" || !prefersStillness()) ? Math.min(PAUSE_MS, 2 * search.time) : 0;
  const paused = new Promise((resolve) => setTimeout(resolve, pause));
  const answer = await ask("search", { ...search, playing, game: gameSoFar() }, (lines) => {
    if (job !== search) return;
    Object.assign(found, { lines, fresh: true, playing });
    onLines();
  });
  if (answer.plies) await paused;
  if (job !== search || (answer.plies && search.kind === "analysis")) return;
  job = null;
  if (answer.lost) return;
  if (answer.error) {
    notify("engine", sentence(answer.error), { trouble: true });
    Object.assign(state, { paused: true, analysing: false });
    found.wantsHint = false;
  } else if (answer.plies && playing) {
    return unfold(answer.plies);
  } else if (answer.plies) {
    Object.assign(found, { hint: answer, wantsHint: false });
  }
  update();
}
