// The list of recent games, which all tabs share. Each game is put there whenever it changes, and kept as PGN.
import { ask } from "../common/link.js";
import { notify, withdraw } from "../common/notices.js";
import { SIDES, counted, lineWords, resultFigures, turnsOf } from "../common/words.js";
import { GAMES } from "../games.js";
import { revivedGame, sentTree, storedGame } from "./forms.js";
import { taggedName } from "./players.js";
import { VERSION, edition, state } from "./state.js";
import { endOf, lineFrom, pathOf } from "./tree.js";

const PREFIX = "heterodox.game.";
const QUIET_MS = 1000;
const TURNS_NAMED = 3;
const LONGEST_OPENING = 60;
const NOT_STORED =
  "The browser’s storage is full or off. Download or remove games under Recent, or this tab’s will end with it.";

/** @type {Map<string, Kept>} The games that the browser would not store. */
const unstored = new Map();
let keptEdition = state.game.stamp ? edition() : "";
let timer = 0;

/** @param {string} id @returns {Kept | null} */
export function keptGame(id) {
  try {
    const kept = unstored.get(id) ?? JSON.parse(localStorage.getItem(PREFIX + id) ?? "");
    const own = kept.own?.version === VERSION ? kept.own : undefined;
    return typeof kept.pgn === "string" || own?.pending ? { ...kept, id, own } : null;
  } catch {
    return null;
  }
}

function storedIds() {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}

/** The latest first. */
export function recentGames() {
  const ids = new Set([...storedIds(), ...unstored.keys()]);
  return [...ids].flatMap((id) => keptGame(id) ?? []).sort((a, b) => b.time - a.time);
}

/** @param {Kept} kept */
export function put(kept) {
  try {
    localStorage.setItem(PREFIX + kept.id, JSON.stringify(kept));
    unstored.delete(kept.id);
  } catch {
    unstored.set(kept.id, kept);
  }
  if (unstored.size) notify("storage", NOT_STORED, { trouble: true, lasting: true });
  else withdraw("storage");
}

/** @param {string} id */
export function forget(id) {
  unstored.delete(id);
  if (storedIds().includes(id)) localStorage.removeItem(PREFIX + id);
  withdraw("storage");
  for (const kept of [...unstored.values()]) put(kept);
}

/** @param {Game} game */
const isBlank = ({ start, root, undo }) => !start && !root.children.length && !root.comments.length && !undo.length;

/** @param {Game} game */
function describe(game) {
  const names = /** @type {const} */ (["w", "b"]).map((side) => taggedName(game, side));
  const players = names.some(Boolean) && `${names[0] ?? SIDES.w} – ${names[1] ?? SIDES.b}`;
  const [turns, { result }] = [turnsOf(lineFrom(game.root)), endOf(game.root)];
  const length = turns.length ? counted(turns.length, "turn") : "a position";
  const opening = lineWords(turns.slice(0, TURNS_NAMED).flat(), GAMES[game.variant].turn.own_numbers);
  const detail = [players, length, result && resultFigures(result), opening.slice(0, LONGEST_OPENING)]
    .filter(Boolean)
    .join(" · ");
  return { title: GAMES[game.variant].title, detail };
}

/** @param {StoredGame} [pending] */
function ownPart(pending) {
  const { undo, redo, opening } = state.game;
  return { version: VERSION, extras: { undo, redo, opening }, at: pathOf(state.node), mode: state.mode, pending };
}

/** Put the game on the board into the list, if it has changed. */
export function keep() {
  const { game } = state;
  if (keptEdition === edition() || (isBlank(game) && !game.stamp)) return;
  const earlier = keptGame(game.id);
  // Another tab has changed the same game, so there are two now.
  if (earlier && earlier.stamp !== game.stamp) game.id = crypto.randomUUID();
  [game.stamp, keptEdition] = [crypto.randomUUID(), edition()];
  const { id, stamp } = game;
  put({ id, stamp, time: Date.now(), ...describe(game), pgn: earlier?.pgn, own: ownPart(storedGame(game)) });
  clearTimeout(timer);
  timer = setTimeout(settleAll, QUIET_MS);
}

/** Call it before another game takes the board. Returns this one's id in the list, unless it holds nothing. */
export function putAway() {
  const { game } = state;
  if (keptGame(game.id)?.stamp !== game.stamp) keptEdition = "";
  keep();
  const kept = keptGame(game.id);
  if (kept) put({ ...kept, own: ownPart(kept.own?.pending) });
  return kept?.id;
}

/** Say that the game on the board is as the list has it. */
export const markKept = () => void (keptEdition = edition());

/**
 * A game's PGN. If the list lacks it so far, it is put there.
 * @param {Kept} kept @returns {Promise<{text: string} | Failure>}
 */
export async function settle({ id, stamp, pgn = "", own }) {
  if (!own?.pending) return { text: pgn };
  const answer = await ask("pgn", { tree: sentTree(revivedGame(own.pending)) });
  const now = keptGame(id);
  if ("text" in answer && now?.own && now.stamp === stamp) {
    put({ ...now, pgn: answer.text, own: { ...now.own, pending: undefined } });
  }
  return answer;
}

export async function settleAll() {
  for (const kept of recentGames()) await settle(kept);
}
