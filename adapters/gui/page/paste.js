// The dialog for a pasted position or record. The server checks the text as it changes.
import { byId, html, setChildren } from "./dom.js";
import { load } from "./game.js";
import { GAMES } from "./games.js";
import { ask } from "./link.js";
import { gameOptions } from "./setup.js";
import { freshGame, gameSoFar, state } from "./state.js";
import { counted, sentence } from "./words.js";

const TYPING_PAUSE_MS = 200;

const [dialog, text, backdrop, variant, which, button] = [
  "pasting",
  "text",
  "backdrop",
  "paste-variant",
  "paste-game",
  "load",
].map(byId);
let edits = 0;
let checked = null;

const severity = (problem) => (problem.fatal ? "error" : "warning");

/** Where a problem lies in its line: its word, if that is there just once, or else the whole line. */
function span(line, word) {
  const start = word ? line.indexOf(word) : -1;
  return start >= 0 && start === line.lastIndexOf(word) ? [start, start + word.length] : [0, line.length];
}

function markLines(problems) {
  const worst = new Map(problems.map((problem) => [problem.line, problem]));
  const lines = (problems.length ? text.value.split("\n") : []).map((line, place) => {
    const problem = worst.get(place + 1);
    if (!problem) return html("div", {}, line || " ");
    const [start, end] = span(line, problem.word);
    const marked = end - start < line.length && [
      line.slice(0, start),
      html("mark", {}, line.slice(start, end)),
      line.slice(end),
    ];
    return html("div", { class: severity(problem), "data-line": place + 1 }, marked || line || " ");
  });
  setChildren(backdrop, lines);
  backdrop.scrollTop = text.scrollTop;
}

function scrollTo({ line }) {
  text.scrollTop = (backdrop.children[line - 1]?.offsetTop ?? 0) - text.clientHeight / 2;
}

function select(problem) {
  const lines = text.value.split("\n");
  const before = lines.slice(0, problem.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
  const [start, end] = span(lines[problem.line - 1] ?? "", problem.word);
  text.focus();
  text.setSelectionRange(before + start, before + end);
  scrollTo(problem);
}

function report({ error, problems = [], game = null, titles = [] }, reveal) {
  const fatal = problems.find((problem) => problem.fatal);
  const listed = [...problems]
    .sort((a, b) => b.fatal - a.fatal)
    .map((problem) =>
      html(
        "button",
        { type: "button", class: severity(problem), click: () => select(problem) },
        `Line ${problem.line}: ${problem.message}`,
      ),
    );
  const content = game?.plies.length ? counted(game.plies.length, "move") : "a position";
  const summary = error ? sentence(error) : game && !fatal && `${GAMES[game.variant].title}: ${content}.`;
  setChildren(byId("problems"), summary && html("p", {}, summary), listed);
  markLines(problems);
  if (fatal && reveal) scrollTo(fatal);
  const chosen = Math.max(0, Math.min(which.selectedIndex, titles.length - 1));
  setChildren(
    which,
    titles.map((title, place) => html("option", {}, `Game ${place + 1}: ${title}`)),
  );
  [which.selectedIndex, which.hidden] = [chosen, titles.length < 2];
  checked = fatal && !game?.plies.length ? null : game;
  button.disabled = !checked;
  button.textContent = checked && fatal ? "Load up to the error" : "Load";
}

async function check(pause, reveal) {
  const edit = ++edits;
  button.disabled = true;
  await new Promise((resolve) => setTimeout(resolve, pause));
  if (edit !== edits) return;
  const request = {
    game: gameSoFar(freshGame(variant.value, state.game.settings)),
    text: text.value,
    index: Math.max(0, which.selectedIndex),
  };
  const answer = text.value.trim() ? await ask("paste", request) : {};
  if (edit === edits) report(answer, reveal);
}

/** With `pasted`, that text replaces the last one. */
export function openPaste(pasted = null) {
  variant.value = state.game.variant;
  if (pasted !== null) text.value = pasted;
  dialog.showModal();
  text.select();
  check(0, true);
}

variant.append(...gameOptions());
text.addEventListener("input", ({ inputType }) => {
  markLines([]);
  check(TYPING_PAUSE_MS, inputType === "insertFromPaste");
});
text.addEventListener("scroll", () => (backdrop.scrollTop = text.scrollTop));
for (const choice of [variant, which]) choice.addEventListener("change", () => check(0, true));
button.addEventListener("click", () => {
  dialog.close();
  // The engine must not play on in a game that was brought to be looked at.
  load(checked, checked.plies.length, { mode: "both" });
});
