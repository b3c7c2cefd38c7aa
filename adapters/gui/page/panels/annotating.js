// What can be done to the move on the board: comment on it, mark it, promote it, delete it, and undo any of that.
import { update } from "../common/changes.js";
import { as, byId, enable, html, onClick, setChildren } from "../common/dom.js";
import { deleteMove, nameOf, promote, redo, rememberNotes, undo } from "../game/edits.js";
import { MARKS, ownWords, withWords } from "../game/notes.js";
import { revise, state } from "../game/state.js";
import { branchOf } from "../game/tree.js";

const [form, box] = [byId("commenting"), as(byId("words"), HTMLTextAreaElement)];
/** @type {MoveNode | null} The one whose words are in the box. */
let subject = null;
/** @type {Change | undefined} What is typed without a break is one change. */
let typing;

/** @param {boolean} open */
function toggleComment(open) {
  form.hidden = !open;
  byId("comment").setAttribute("aria-expanded", String(open));
  showAnnotating();
  if (open) box.focus();
}

function rewrite() {
  const { game, node } = state;
  if (!typing || typing !== game.undo.at(-1)) rememberNotes(`the comment on ${nameOf(node)}`, [node]);
  typing = game.undo.at(-1);
  node.comments = withWords(node, box.value);
  revise();
  update();
}

/** @param {number} nag */
function mark(nag) {
  const { node } = state;
  rememberNotes(`the mark on ${nameOf(node)}`, [node]);
  node.nags = [...node.nags.filter((each) => !MARKS.has(each)), ...(node.nags.includes(nag) ? [] : [nag])];
  update();
}

/** @param {string} id @param {string} verb @param {Change[]} changes */
function showLast(id, verb, changes) {
  const words = `${verb} ${changes.at(-1)?.label ?? ""}`.trim();
  enable(id, changes.length);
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
  if (subject !== node || box.value.trim() !== ownWords(node)) {
    if (subject !== node || document.activeElement !== box) box.value = ownWords(node);
    if (subject !== node) [subject, typing] = [node, undefined];
  }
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
  onClick("delete", deleteMove);
  onClick("undo", undo);
  onClick("redo", redo);
  box.addEventListener("input", rewrite);
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    toggleComment(false);
    byId("moves").focus({ preventScroll: true });
  });
}
