// The game's name, and its rules card.
import { byId, html, setChildren } from "../common/dom.js";
import { actionIcon } from "../common/icons.js";
import { GAMES } from "../games.js";

let described = "";

/** @param {string} heading @param {HTMLElement[]} paragraphs */
const folded = (heading, paragraphs) =>
  paragraphs.length > 0 && html("details", {}, html("summary", {}, heading), paragraphs);

/** @param {Base} base @param {Settings} settings */
function differences({ title, changes, start }, settings) {
  const items = changes.flatMap(({ key, value, usual }) => {
    const now = String(settings[key] ?? value);
    return now === usual ? [] : html("li", {}, html("code", {}, `${key} = ${now}`), ", not ", html("code", {}, usual));
  });
  if (start) items.push(html("li", {}, html("code", {}, `start = '${start}'`)));
  const words = `Based on ${title}, with ${items.length ? "these changes:" : "no changes."}`;
  return html("div", { class: "base" }, html("p", {}, words), items.length > 0 && html("ul", {}, items));
}

/** @param {GameStart} game */
export function showRules({ variant, settings }) {
  const wanted = JSON.stringify([variant, settings]);
  if (described === wanted) return;
  described = wanted;
  const { title, base, card } = GAMES[variant];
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
    base && differences(base, settings),
    html("ul", {}, rules),
    [card.unfair_start, card.tip].map((tip) => tip && html("p", { class: "tip" }, tip)),
    folded("The powers", powers),
    reference,
  );
}
