// The choice of game, side, strength and time, and the rules card.
import { byId, html, setChildren } from "./dom.js";
import { newGame, refresh, update } from "./game.js";
import { GAMES } from "./games.js";
import { actionIcon } from "./icons.js";
import { state } from "./state.js";

const MEANINGS = {
  w: "You against the engine",
  b: "You against the engine",
  both: "Play a friend, or analyse",
  watch: "The engine plays itself",
};

const form = byId("setup");
let described = "";

export const gameOptions = () => Object.entries(GAMES).map(([value, { title }]) => html("option", { value }, title));

function settingRow({ name, keyword, minimum, maximum }) {
  const numbers = Array.from({ length: maximum - minimum + 1 }, (_, step) => minimum + step);
  const options = numbers.map((n) => html("option", { selected: n === state.game.settings[keyword] && "" }, String(n)));
  const change = ({ target }) =>
    newGame(state.game.variant, { ...state.game.settings, [keyword]: Number(target.value) });
  const id = `setting-${keyword}`;
  return html("div", { class: "row" }, html("label", { for: id }, name), html("select", { id, change }, options));
}

function showRules({ title, card }) {
  const powers = Object.entries(card.actions).filter(([kind]) => kind !== card.plain);
  const explained = powers.map(([kind, { advice }]) =>
    html("p", {}, actionIcon(card, kind), html("b", {}, `${kind}: `), advice),
  );
  setChildren(
    byId("rules"),
    html("h2", {}, title),
    html("p", { class: "goal" }, card.goal),
    html(
      "ul",
      {},
      card.rules.map((rule) => html("li", {}, rule)),
    ),
    powers.length && html("details", {}, html("summary", {}, "The powers"), explained),
    card.tip && html("p", { class: "tip" }, card.tip),
  );
}

export function showSetup() {
  const { variant, settings } = state.game;
  byId("analyse").checked = state.analysing;
  form.elements.mode.value = state.mode;
  byId("mode-meaning").textContent = MEANINGS[state.mode];
  byId("skill").value = byId("skill-shown").value = state.skill;
  if (byId("time").value !== String(state.time)) byId("time").value = state.time;
  if (described === JSON.stringify([variant, settings])) return;
  described = JSON.stringify([variant, settings]);
  byId("variant").value = variant;
  document.title = `${GAMES[variant].title} · heterodox`;
  setChildren(byId("settings"), GAMES[variant].settings.map(settingRow));
  showRules(GAMES[variant]);
}

function changeMode({ target: { value: mode } }) {
  const flipped = mode === "b" || (mode !== "w" && state.flipped);
  Object.assign(state, { mode, flipped, paused: false, entered: [] });
  refresh();
}

export function watchSetup() {
  const keep =
    (name, read) =>
    ({ target }) => {
      state[name] = read(target);
      update();
    };
  byId("variant").append(...gameOptions());
  byId("variant").addEventListener("change", ({ target }) => newGame(target.value));
  byId("mode").addEventListener("change", changeMode);
  byId("skill").addEventListener(
    "input",
    keep("skill", (input) => Number(input.value)),
  );
  byId("time").addEventListener(
    "change",
    keep("time", (select) => Number(select.value)),
  );
  byId("analyse").addEventListener(
    "change",
    keep("analysing", (box) => box.checked),
  );
}
