// Short messages at the edge of the window. Each topic shows only its latest.
import { byId, html } from "./dom.js";

const SHOWN_MS = 8000;
const shown = new Map();

export const isShowing = (topic) => shown.has(topic);

export function withdraw(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/** `offer` is a button's `{label, act}`. A `lasting` notice stays until it is withdrawn. */
export function notify(topic, text, { offer, trouble = false, lasting = false } = {}) {
  if (lasting && shown.get(topic)?.textContent === text) return;
  withdraw(topic);
  const click = () => {
    withdraw(topic);
    offer.act();
  };
  const notice = html("div", { class: trouble && "trouble" }, text, offer && html("button", { click }, offer.label));
  byId("notices").append(notice);
  shown.set(topic, notice);
  if (!lasting) setTimeout(() => shown.get(topic) === notice && withdraw(topic), SHOWN_MS);
}
