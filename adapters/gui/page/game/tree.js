// The page's copy of a game's tree. A line may be thousands of moves long, so nothing here recurses along one.

/** @returns {Omit<MoveNode, "parent">} */
const blank = () => ({
  ...{ move: "", notation: "", side: "b", number: 0, result: undefined, stops: false, isRandom: false },
  ...{ nags: [], comments: [], before: [], unread: [], remarks: [], children: [] },
});

/** @returns {MoveNode} */
export const newRoot = () => ({ ...blank(), parent: null });

/** Give a tree the server's shape. A move that stays keeps its node. @param {MoveNode} root @param {FlatNode[]} flat */
export function reshape(root, flat) {
  /** @type {{node: MoveNode, earlier: MoveNode[]}[]} */
  const made = [];
  for (const { parent: place, ...fields } of flat) {
    const above = place === undefined ? undefined : made[place];
    const node = above ? (above.earlier.find(({ move }) => move === fields.move) ?? newRoot()) : root;
    made.push({ node, earlier: node.children });
    Object.assign(node, blank(), fields, { parent: above?.node ?? null });
    above?.node.children.push(node);
  }
}

/** The moves that lead to a node, with its own. @param {MoveNode} node */
export function lineTo(node) {
  const line = [];
  for (; node.parent; node = node.parent) line.push(node);
  return line.reverse();
}

/** They name a node to the server. @param {MoveNode} node */
export const movesTo = (node) => lineTo(node).map(({ move }) => move);

/** The move that follows a node in its own line. @param {MoveNode} node */
export const nextOf = (node) => (node.stops ? undefined : node.children.at(0));

/** All that follow it. @param {MoveNode} node */
export function lineFrom(node) {
  const line = [];
  for (let next = nextOf(node); next; next = nextOf(next)) line.push(next);
  return line;
}

/** @param {MoveNode} node */
export const endOf = (node) => lineFrom(node).at(-1) ?? node;
/** @param {MoveNode} node */
export const beginsVariation = (node) => node.parent !== null && nextOf(node.parent) !== node;
/** The first move of the variation that a node is in. The main line has none. @param {MoveNode} node */
export const branchOf = (node) => lineTo(node).findLast(beginsVariation);

/** The node after these moves, or the last one on the way to it. @param {MoveNode} node @param {string[]} moves */
export function nodeAfter(node, moves) {
  for (const move of moves) {
    const child = node.children.find((each) => each.move === move);
    if (!child) break;
    node = child;
  }
  return node;
}

/** @param {MoveNode} root @param {MoveNode} node */
export const contains = (root, node) => nodeAfter(root, movesTo(node)) === node;
