// The game's name, and its rules card.
import { byId, html, setChildren } from "../common/dom.js";
import { actionIcon } from "../common/icons.js";
import { GAMES } from "../games.js";

let described = "";

/** @param {string} heading @param {HTMLElement[]} paragraphs */
const folded = (heading, paragraphs) =>
  paragraphs.length > 0 && html("details", {}, html("summary", {}, heading), paragraphs);

/** @param {string} variant */
export function showRules(variant) {
  if (described === variant) return;
  described = variant;
  const { title, card } = GAMES[variant];
  const powers = Object.entries(card.actions)
    .filter(([kind]) => kind !== card.plain)
    .map(([kind, { advice }]) => html("p", {}, actionIcon(card, kind), html("b", {}, `${kind}: `), advice));
  const reference = Object.entries(card.reference).map(([heading, texts]) => {
    const paragraphs = texts.map((text) => html("p", {}, text));
    return folded(heading, paragraphs);
  });
  const rules = card.rules.map((rule) => html("li", {}, rule));
  document.title = `${title} · heterodox`;
  byId("title").textContent = title;
  setChildren(
    byId("rules"),
    html("h2", {}, title),
    html("p", { class: "goal" }, card.goal),
    html("ul", {}, rules),
    [card.unfair_start, card.tip].map((tip) => tip && html("p", { class: "tip" }, tip)),
    folded("The powers", powers),
    reference,
  );
}
