// What can be done to the move on the board: comment on it, mark it, promote it, delete it, and undo any of that.
import { as, byId, enable, html, onClick, once, setChildren } from "../common/dom.js";
import { deleteMove, nameOf, promote, reverse } from "../game/edits.js";
import { MARKS, ownComments, plainTexts, reviewsMark } from "../game/notes.js";
import { change } from "../game/playing.js";
import { isSaving } from "../game/saving.js";
import { state } from "../game/state.js";
import { branchOf } from "../game/tree.js";

const [form, box] = [byId("commenting"), as(byId("words"), HTMLTextAreaElement)];
/** @type {{node: MoveNode, shown: string[], typed: string, burst: string} | null} What the box holds. */
let subject = null;

/** @param {boolean} open */
function toggleComment(open) {
  form.hidden = !open;
  byId("comment").setAttribute("aria-expanded", String(open));
  showAnnotating();
  if (open) box.focus();
}

/** What is typed with no other change in between is one `burst`, and is undone at once. */
function rewrite() {
  if (!subject) return;
  if (!subject.burst || (!isSaving() && state.game.undo?.name !== subject.burst)) subject.burst = crypto.randomUUID();
  const { node, ...typing } = subject;
  subject.typed = box.value;
  change({ kind: "comment", ...typing, words: box.value }, node);
}

/** A person has one mark on a move, beside any of a review's. @param {number} nag */
function mark(nag) {
  const { node } = state;
  const gone = [...MARKS.keys()].filter((each) => each === nag || each !== reviewsMark(node));
  change({ kind: "mark", gone, added: node.nags.includes(nag) ? [] : [nag] });
}

/** @param {string} id @param {string} verb @param {Game["undo"]} last */
function showLast(id, verb, last) {
  const words = `${verb} ${last?.label ?? ""}`.trim();
  enable(id, last || isSaving());
  byId(id).setAttribute("aria-label", words);
  byId(id).title = `${words} (${byId(id).getAttribute("aria-keyshortcuts")?.replace("Control", "Ctrl")})`;
}

export function showAnnotating() {
  const { game, node } = state;
  for (const id of ["promote", "make-main"]) enable(id, branchOf(node));
  enable("delete", node.parent);
  showLast("undo", "Undo", game.undo);
  showLast("redo", "Redo", game.redo);
  if (form.hidden) return;
  const isBusy = isSaving() || (Boolean(subject?.burst) && document.activeElement === box);
  const [shown, isOther] = [ownComments(node), subject?.node !== node];
  const words = plainTexts(shown).join("\n");
  if (isOther || (!isBusy && box.value.trim() !== words)) box.value = words;
  if (isOther || !isBusy) subject = { node, shown, typed: "", burst: "" };
  box.placeholder = `Comment on ${nameOf(node)}`;
  byId("marks").hidden = !node.parent;
  [...MARKS.keys()].forEach((nag, place) => {
    byId("marks").children[place].setAttribute("aria-pressed", String(node.nags.includes(nag)));
  });
}

export function watchAnnotating() {
  const marks = [...MARKS].map(([nag, { glyph, name }]) =>
    html("button", { "aria-label": name, title: name, click: () => mark(nag) }, glyph),
  );
  setChildren(byId("marks"), marks);
  onClick("comment", () => toggleComment(form.hidden));
  onClick("promote", () => promote(false));
  onClick("make-main", () => promote(true));
  onClick("delete", once(deleteMove));
  onClick("undo", () => reverse("undo"));
  onClick("redo", () => reverse("redo"));
  box.addEventListener("input", rewrite);
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    toggleComment(false);
    byId("moves").focus({ preventScroll: true });
  });
}
