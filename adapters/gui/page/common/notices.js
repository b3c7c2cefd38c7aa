// Short messages at the edge of the window. Each topic shows only its latest.
import { byId, html } from "./dom.js";
import { sentence } from "./words.js";

const SHOWN_MS = 8000;
/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/** @param {string} topic */
export function withdraw(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/**
 * `offer` is a button. A `lasting` notice stays until it is withdrawn.
 * @param {string} topic @param {string} text
 * @param {{offer?: {label: string, act: () => unknown}, trouble?: boolean, lasting?: boolean}} manner
 */
export function notify(topic, text, { offer, trouble = false, lasting = false } = {}) {
  if (lasting && shown.get(topic)?.textContent === text) return;
  withdraw(topic);
  const click = () => {
    withdraw(topic);
    offer?.act();
  };
  const notice = html("div", { class: trouble && "trouble" }, text, offer && html("button", { click }, offer.label));
  byId("notices").append(notice);
  shown.set(topic, notice);
  if (!lasting) setTimeout(() => shown.get(topic) === notice && withdraw(topic), SHOWN_MS);
}

/** @param {string} topic @param {Failure} failure */
export const complain = (topic, { error }) => notify(topic, sentence(error), { trouble: true });
