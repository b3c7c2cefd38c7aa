// The fields that several forms have: the game, and its settings.
import { html } from "../common/dom.js";
import { GAMES } from "../games.js";

export const gameOptions = () => Object.entries(GAMES).map(([value, { title }]) => html("option", { value }, title));

/** @param {string} label @param {HTMLElement} control */
export function row(label, control) {
  control.setAttribute("aria-label", label);
  return html("label", { class: "row" }, label, control);
}

/** @param {string} variant @param {Settings} values */
export function settingRows(variant, values) {
  return GAMES[variant].settings.map((setting) => {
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
