// The fields that several forms have: the game, and its settings.
import { html, setChildren } from "../common/dom.js";
import { state } from "../game/state.js";
import { GAMES, OFFERED } from "../games.js";

/** The games on offer, and the one on the board, which is chosen. @param {HTMLSelectElement} select */
export function offerVariants(select) {
  const { variant } = state.game;
  const options = OFFERED.map((value) => html("option", { value }, GAMES[value].title));
  const own =
    !OFFERED.includes(variant) && html("option", { value: variant }, `${GAMES[variant].title} (as on the board)`);
  setChildren(select, own, options);
  select.value = variant;
}

/** Those of the game on the board hold only for its own variant. @param {string} variant */
export const settingsFor = (variant) => (variant === state.game.variant ? state.game.settings : {});

/** @param {string} label @param {HTMLElement} control */
export function row(label, control) {
  control.setAttribute("aria-label", label);
  return html("label", { class: "row" }, label, control);
}

/** @param {Setting[]} settings @param {Settings} values */
export function settingRows(settings, values) {
  return settings.map((setting) => {
    const { name, keyword, minimum, maximum } = setting;
    const options = Array.from({ length: maximum - minimum + 1 }, (_, step) =>
      html("option", {}, String(minimum + step)),
    );
    const select = html("select", { name: keyword }, options);
    select.value = String(values[keyword] ?? setting.default);
    return row(name, select);
  });
}

/** @param {Element} rows @returns {Settings} */
export const settingsIn = (rows) =>
  Object.fromEntries([...rows.querySelectorAll("select")].map(({ name, value }) => [name, Number(value)]));
