// A game's tree of moves. A line may be thousands of moves long, so nothing here recurses along one.

/** @param {Partial<Notes>} notes @returns {Notes} */
export const copyNotes = ({ nags = [], comments = [], before = [], unread = [] }) =>
  structuredClone({ nags, comments, before, unread });

/** The node becomes its parent's last child. @param {MoveNode | null} parent @param {Omit<FlatNode, "parent">} given */
export function newNode(parent, given) {
  const { move = "", notation = "", side = "b", number = 0, result, tags } = given;
  /** @type {MoveNode} */
  const node = { move, notation, side, number, result, tags, ...copyNotes(given), parent, children: [] };
  parent?.children.push(node);
  return node;
}

/** Each node before its children, and children in their order. @param {MoveNode} top */
export function allNodes(top) {
  const [nodes, waiting] = [/** @type {MoveNode[]} */ ([]), [top]];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node);
    waiting.push(...node.children.toReversed());
  }
  return nodes;
}

/** The moves that lead to a node, with its own. @param {MoveNode} node */
export function lineTo(node) {
  const line = [];
  for (; node.parent; node = node.parent) line.push(node);
  return line.reverse();
}

/** The moves that follow a node in its own line. @param {MoveNode} node */
export function lineFrom(node) {
  const line = [];
  while (node.children.length) line.push((node = node.children[0]));
  return line;
}

/** @param {MoveNode} node */
export const endOf = (node) => lineFrom(node).at(-1) ?? node;
/** Among its parent's children; -1 if it has been taken from them. @param {MoveNode} node */
export const rankOf = (node) => node.parent?.children.indexOf(node) ?? 0;
/** The first move of the variation that a node is in. The main line has none. @param {MoveNode} node */
export const branchOf = (node) => lineTo(node).findLast((each) => rankOf(each) !== 0);

/** @param {MoveNode} root @param {MoveNode} node */
export function contains(root, node) {
  const line = lineTo(node);
  return (line[0]?.parent ?? node) === root && line.every((each) => rankOf(each) >= 0);
}

/** @param {MoveNode} node @returns {Path} */
export function pathOf(node) {
  const ranks = lineTo(node).map(rankOf);
  return { depth: ranks.length, forks: [...ranks.entries()].filter(([, rank]) => rank > 0) };
}

/** The node, or the last one on the way to it. @param {MoveNode} root @param {Path} path */
export function nodeAt(root, { depth, forks }) {
  const ranks = new Map(forks);
  let node = root;
  for (let step = 0; step < depth && node.children[ranks.get(step) ?? 0]; step++) {
    node = node.children[ranks.get(step) ?? 0];
  }
  return node;
}

/**
 * Whoever plays on after a resignation leaves the game as it was: a variation repeats its last move.
 * @param {MoveNode} node
 */
function continuable(node) {
  const { parent, move, notation, side, number } = node;
  if (node.result && parent) {
    const twin = parent.children.find((child) => child.move === move && !child.result);
    return twin ?? newNode(parent, { move, notation, side, number });
  }
  node.result = undefined;
  return node;
}

/** The node of each move. Those that the tree lacks are added. @param {MoveNode} node @param {Ply[]} plies */
export function addLine(node, plies) {
  return plies.map((ply) => {
    const parent = continuable(node);
    node = parent.children.find((child) => child.move === ply.move) ?? newNode(parent, ply);
    return node;
  });
}

/** In the order of `allNodes`, and without empty notes. @param {MoveNode} top @returns {FlatNode[]} */
export function flatten(top) {
  const nodes = allNodes(top);
  const places = new Map(nodes.map((node, place) => [node, place]));
  return nodes.map(({ parent, ...fields }) => {
    const filled = Object.entries(fields).filter(
      ([name, value]) => name !== "children" && value !== undefined && !(Array.isArray(value) && !value.length),
    );
    return { ...Object.fromEntries(filled), parent: parent ? places.get(parent) : undefined };
  });
}

/** Returns the top node, which has no parent. @param {FlatNode[]} flat */
export function unflatten(flat) {
  /** @type {MoveNode[]} */
  const nodes = [];
  for (const each of flat) nodes.push(newNode(each.parent === undefined ? null : nodes[each.parent], each));
  return nodes[0];
}
