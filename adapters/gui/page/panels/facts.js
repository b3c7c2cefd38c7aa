// The editor's fields for what a picture doesn't show, such as the side to move.
import { html } from "../common/dom.js";
import { row } from "./fields.js";

/** @param {Fact} fact */
export function factField({ name, label, kind, options }) {
  if (kind === "choice") {
    const choices = options.map(([value, text]) => html("option", { value }, text));
    return row(label, html("select", { name }, choices));
  }
  if (kind !== "letters") {
    return row(
      label,
      html("input", { name, inputmode: kind === "number" && "numeric", autocomplete: "off", autocapitalize: "off" }),
    );
  }
  const boxes = options.map(([value, text]) =>
    html("label", {}, html("input", { type: "checkbox", name, value }), text),
  );
  return html("fieldset", {}, html("legend", {}, label), html("div", { class: "boxes" }, boxes));
}

/** A field that is being typed in is left alone. @param {Element} fields @param {Record<string, string>} facts */
export function showFacts(fields, facts) {
  for (const field of [...fields.querySelectorAll("input"), ...fields.querySelectorAll("select")]) {
    if (field.type === "checkbox") field.checked = facts[field.name].includes(field.value);
    else if (field !== document.activeElement) field.value = facts[field.name];
  }
}

/** @param {HTMLFormElement} form @param {Fact[]} facts */
export function factsIn(form, facts) {
  const data = new FormData(form);
  return Object.fromEntries(facts.map(({ name }) => [name, data.getAll(name).join("")]));
}
