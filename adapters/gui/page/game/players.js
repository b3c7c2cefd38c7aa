// Who played a game. Its tags name those who began it, and a comment tells of each change.
import { SIDES } from "../common/words.js";
import { lineTo } from "./tree.js";

const ENGINE = /^heterodox, strength \d+$/;
const CHANGE = /^From here on, (?:White|Black) is played by (.+)\.$/;
const PERSON = "a person";

/** @param {number} skill */
export const engineName = (skill) => `heterodox, strength ${skill}`;
/** @param {string | undefined} name */
export const isEngineName = (name) => ENGINE.test(name ?? "");

/** @param {Game} game @param {Side} side */
export function taggedName({ tags }, side) {
  const name = tags[SIDES[side]];
  return name && name !== "?" ? name : undefined;
}

function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((n) => String(n).padStart(2, "0")).join(".");
}

/** @param {Game} game @param {MoveNode} node A new end of the main line. @param {string} [player] Unless a person. */
export function credit(game, node, player = PERSON) {
  const earlier = lineTo(node).slice(game.opening, -1);
  const own = earlier.filter(({ side }) => side === node.side);
  const [tag, tagged] = [SIDES[node.side], taggedName(game, node.side)];
  if (!earlier.length) game.tags.Date ??= today();
  if (!own.length && (!tagged || isEngineName(tagged))) {
    game.tags[tag] = player === PERSON ? "?" : player;
    return;
  }
  const changes = own.flatMap(({ comments }) => comments.flatMap((text) => text.match(CHANGE)?.[1] ?? []));
  const last = changes.at(-1) ?? (isEngineName(tagged) ? tagged : PERSON);
  if (player !== last) node.comments.push(`From here on, ${tag} is played by ${player}.`);
}
