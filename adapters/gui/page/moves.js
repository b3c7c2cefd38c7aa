// The list of moves, as a record writes them.
import { byId, html, setChildren } from "./dom.js";
import { goTo } from "./game.js";
import { state } from "./state.js";
import { notationOf, resultWords, turnsOf } from "./words.js";

const GLYPHS = { 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!" };
const COMMAND = /\[%[^\]]*\]/g;

const list = byId("moves");
let listed = [];

function remarks(comments = []) {
  const texts = comments.map((comment) => comment.replace(COMMAND, "").trim()).filter(Boolean);
  return texts.map((text) => html("p", { class: "comment" }, text));
}

function turnCell({ first, plies }) {
  const buttons = plies.map((ply, place) => {
    const glyphs = (ply.notes?.nags ?? []).map((nag) => GLYPHS[nag] ?? "").join("");
    return html("button", { "data-ply": first + place + 1, tabindex: -1 }, notationOf(ply) + glyphs);
  });
  return html("div", {}, buttons, remarks(plies.flatMap((ply) => ply.notes?.comments ?? [])));
}

/** A turn with a number of its own has a row to itself. Otherwise White and Black share one. */
function rows(plies, ownNumbers) {
  const made = [];
  for (const turn of turnsOf(plies)) {
    if (ownNumbers || turn.side === "w" || !made.length) {
      const number = html("div", { class: `number ${turn.side}` }, String(turn.number));
      const gap = !ownNumbers && turn.side === "b" && html("div");
      made.push(html("div", { class: ownNumbers ? "turns series" : "turns" }, number, gap));
    }
    made.at(-1).append(turnCell(turn));
  }
  return made;
}

export function showMoves(ownNumbers) {
  const { plies, comments, result } = state.game;
  const content = [plies, result, ownNumbers];
  if (content.some((value, place) => value !== listed[place])) {
    listed = content;
    const score = result.replaceAll("1/2", "½").replace("-", "–");
    const ending = result !== "*" && html("p", { class: "result" }, `${score} · ${resultWords(result)}`);
    const empty = !plies.length && html("p", { class: "empty" }, "No moves yet.");
    setChildren(list, remarks(comments), rows(plies, ownNumbers), ending || empty);
  }
  const [old, current] = ["[aria-current]", `[data-ply="${state.cursor}"]`].map((which) => list.querySelector(which));
  if (old === current) return;
  old?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "step");
  scrollToCurrent();
}

function scrollToCurrent() {
  const current = list.querySelector("[aria-current]");
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
}

new ResizeObserver(scrollToCurrent).observe(list);
list.addEventListener("click", ({ target }) => target.dataset.ply && goTo(Number(target.dataset.ply)));
