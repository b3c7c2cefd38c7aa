// The list of moves, with variations and comments where a record has them.
import { byId, html, setChildren } from "../common/dom.js";
import { notationOf, numberWords, printable, resultFigures, resultWords, turnsOf } from "../common/words.js";
import { faultOf, glyphsOf, isBookTurn, plainTexts } from "../game/notes.js";
import { goTo } from "../game/playing.js";
import { edition, spec, state } from "../game/state.js";
import { beginsVariation, endOf, lineFrom } from "../game/tree.js";

const list = byId("moves");
/** @type {Map<MoveNode, HTMLElement>} */
const buttons = new Map();
let listed = "";

/** @param {string[]} texts @param {"p" | "span"} name */
const remarks = (texts, name) => texts.map((text) => html(name, { class: "comment" }, printable(text)));
/** @param {MoveNode} node */
const textsAfter = (node) => [...plainTexts(node.comments), ...node.remarks, ...node.unread];

/** @param {MoveNode} node */
function moveButton(node) {
  const attributes = {
    class: faultOf([node]) ?? (isBookTurn(node) && "book"),
    title: isBookTurn(node) && "Book turn",
    tabindex: -1,
    click: () => goTo(node),
  };
  const button = html("button", attributes, notationOf(node) + glyphsOf(node));
  buttons.set(node, button);
  return button;
}

/**
 * The variations that follow a turn. One that branches off inside a series repeats the moves before that.
 * @param {MoveNode[]} turn @param {MoveNode[]} shared The turn's first moves, if they belong to another line.
 * @returns {HTMLElement[]}
 */
function variations(turn, shared = []) {
  return turn.flatMap((node, place) => {
    const others = beginsVariation(node) ? [] : (node.parent?.children.slice(1) ?? []);
    const afterTheEnd = node.stops ? node.children : [];
    return [
      ...others.map((first) => variation(first, [...shared, ...turn.slice(0, place)])),
      ...afterTheEnd.map((first) => variation(first, first.side === node.side ? [...shared, ...turn] : [])),
    ];
  });
}

/** @param {MoveNode} first @param {MoveNode[]} shared */
function variation(first, shared) {
  const [line, ownNumbers] = [html("div", { class: "variation" }), spec().turn.own_numbers];
  let needsNumber = true;
  for (const turn of turnsOf([first, ...lineFrom(first)])) {
    const earlier = turn[0] === first ? shared : [];
    const numbered = needsNumber || ownNumbers || turn[0].side === "w";
    const lead = [...(numbered ? [numberWords(turn[0], ownNumbers)] : []), ...earlier.map(notationOf)].join(" ");
    const inner = variations(turn, earlier);
    for (const node of turn) {
      const number = node === turn[0] && lead && html("small", {}, lead);
      line.append(
        ...remarks(plainTexts(node.before), "span"),
        html("span", { class: "move" }, number, moveButton(node)),
      );
      line.append(...remarks([...textsAfter(node), ...(node.result ? [resultFigures(node.result)] : [])], "span"));
    }
    line.append(...inner);
    needsNumber = inner.length > 0;
  }
  return line;
}

/** A turn with a number of its own has a row to itself. White and Black share one, unless notes come between them. */
function mainLine() {
  const [made, ownNumbers] = [/** @type {HTMLElement[]} */ ([]), spec().turn.own_numbers];
  let row = null;
  for (const turn of turnsOf(lineFrom(state.game.root))) {
    const [{ side, number }] = turn;
    if (!row || ownNumbers || side === "w") {
      const gap = !ownNumbers && side === "b" && html("div", { class: "skipped" }, "…");
      const label = html("div", { class: `number ${side}` }, String(number));
      made.push((row = html("div", { class: ownNumbers ? "turns series" : "turns" }, label, gap)));
    }
    row.append(html("div", {}, turn.map(moveButton)));
    const texts = turn.flatMap((node) => [...plainTexts(node.before), ...textsAfter(node)]);
    const notes = [...remarks(texts, "p"), ...variations(turn)];
    if (notes.length) made.push(html("div", { class: "notes" }, notes));
    if (notes.length) row = null;
  }
  return made;
}

function scrollToCurrent() {
  const current = buttons.get(state.node);
  const top = current ? current.getBoundingClientRect().top - list.getBoundingClientRect().top + list.scrollTop : 0;
  list.scrollTop = top - list.clientHeight / 2;
}

export function showMoves() {
  const { root } = state.game;
  const [hadFocus, { scrollTop }] = [list.contains(document.activeElement), list];
  if (listed !== edition()) {
    listed = edition();
    buttons.clear();
    const { result } = endOf(root);
    const ending = result && html("p", { class: "result" }, `${resultFigures(result)} · ${resultWords(result)}`);
    const empty = !root.children.length && html("p", { class: "empty" }, "No moves yet.");
    setChildren(list, remarks(textsAfter(root), "p"), mainLine(), ending || empty);
    list.scrollTop = scrollTop;
  }
  const [old, current] = [list.querySelector("[aria-current]"), buttons.get(state.node) ?? null];
  if (old === current) return;
  old?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "step");
  if (hadFocus) list.focus({ preventScroll: true });
  scrollToCurrent();
}

new ResizeObserver(scrollToCurrent).observe(list);
