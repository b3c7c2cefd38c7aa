// What the page asks the server, and is answered. messages.py checks the requests.

interface GameStart {
  /** A built-in game's name, or all the rules of any other. */
  variant: string;
  settings: Settings;
  /** Empty for the usual one. */
  start: string;
}

interface SentGame extends GameStart {
  moves: string[];
}

interface PackedGame extends Described {
  spec: GameSpec;
  nodes: FlatNode[];
}

type StoredGame = PackedGame & Shelved;

type GameEdit =
  | { kind: "play"; moves: string[]; skill?: number; isReply?: boolean; isOpening?: boolean }
  | { kind: "comment"; words: string; shown: string[]; typed: string; burst: string }
  | { kind: "mark"; gone: number[]; added: number[] }
  | (Arrow & { kind: "arrow"; isDrawn: boolean })
  | { kind: "promote"; depths: number[] }
  | { kind: "delete"; takesBack?: boolean }
  | { kind: "tags"; tags: Tags }
  | { kind: "result"; result: Result | "*"; termination: string }
  | { kind: "extend"; pgn: string }
  | { kind: "undo" | "redo" };

interface ChangeRequest {
  name: string;
  game: SentGame;
  edit: GameEdit;
  serial?: string;
}

interface Changed {
  game: StoredGame;
  /** They lead to the node that the change points to. */
  moves: string[] | null;
}

interface Opened {
  game: StoredGame | null;
  /** Why it can't be read. */
  cause?: string;
  /** Whether it is gone for good, so that a change couldn't save it again. */
  isForgotten?: boolean;
}

type Bookmark = Pick<State, "mode" | "flipped" | "entered" | "steps"> & { moves: string[]; skill: number | null };

interface Listed {
  name: string;
  title: string;
  white: string;
  black: string;
  event: string;
  date: string;
  result: Result | "*";
  last: string;
  turn: Side | "";
  problem: string;
  file: string;
  /** Where it has the position that was asked for. */
  ply: number | null;
}

interface Listing {
  games: Listed[];
  total: number;
  binned: number;
  unread: number;
  folder: string;
}

interface Added {
  file: string;
  added: number;
  known: number;
}

type Tally = [games: number, whiteWins: number, draws: number, blackWins: number];

interface ExploredTurn {
  plies: Ply[];
  score?: Score;
  proved?: boolean;
  results: Tally;
}

interface Explored {
  turns: ExploredTurn[];
  results: Tally;
  isOwn: boolean;
  /** How many of the library's games aren't counted yet. */
  unread: number;
  trouble: string;
}

interface Problem {
  line: number;
  message: string;
  fatal: boolean;
  word: string;
}

interface Pasted {
  problems: Problem[];
  game: (PackedGame & { pgn: string }) | null;
  /** The game of the library that this one goes on from, and by how many moves. */
  earlier: (Listed & { behind: number; isLikely: boolean }) | null;
  readAs: string;
  /** Other games that the text may be of. */
  fits: string[];
  titles: string[];
  more: boolean;
}

interface Draft {
  picture: object;
  facts: Record<string, string>;
}

interface Edited extends Boards {
  draft: Draft;
  settings: Settings;
  spots: Gesture[];
  position: string;
  problem: string;
  notes: string[];
}

interface Solution {
  verdict: "win" | "none" | "unknown";
  summary: string;
  complete: boolean;
  solutions: Ply[][];
  unlisted: number;
}

interface Failure {
  error: string;
  /** The server is out of reach. */
  lost?: true;
  /** Its engines keep failing. */
  broken?: true;
  /** The disk is at fault. */
  unsaved?: true;
  /** A later change has taken its place. */
  overtaken?: true;
}

interface Cancelled {
  cancelled: true;
}

interface Begun {
  game: SentGame;
  parts: string[];
}

interface Search {
  time: number;
  skill: number;
  lines: number;
  beginnings?: string[][];
}

/** For each kind: the request, its answer, and the news that may come before that. */
interface Requests {
  view: [Begun & { flipped: boolean; comments: string[] }, Position | { plies: Ply[] }, never];
  move: [Begun, { plies: Ply[] }, never];
  preview: [Begun, Effect, never];
  typed: [Begun & { text: string; oneTurn: boolean }, { plies: Ply[] } | { entered: string[] }, never];
  paste: [{ game: SentGame; text: string; index: number; language: string; isChosen: boolean }, Pasted, never];
  why: [Begun & { origin: string; target?: string }, { reason: string }, never];
  open: [{ name: string }, Opened & { bookmark: Bookmark | null }, never];
  change: [ChangeRequest, Changed, never];
  leave: [{ name: string; bookmark: Bookmark }, {}, never];
  list: [{ words: string; position: SentGame | null; inBin: boolean; count: number; rescan: boolean }, Listing, never];
  remove: [{ name: string }, { done?: true }, never];
  restore: [{ name: string }, { done?: true }, never];
  purge: [{}, { done?: true }, never];
  explore: [{ game: SentGame }, Explored, never];
  grow: [{ game: SentGame }, { isSettled?: boolean }, { seconds: number }];
  pgn: [{ name: string; game: SentGame }, { text: string }, never];
  svg: [Begun & { flipped: boolean }, { text: string }, never];
  search: [Search & { game: SentGame; playing: boolean }, Moves | Cancelled, Line[]];
  stop: [{}, {}, never];
  edit: [
    {
      game: SentGame;
      draft: Draft | null;
      flipped: boolean;
      tool: string;
      places?: string[];
      journey?: string[];
      clear?: boolean;
    },
    Edited,
    never,
  ];
  solve: [
    { game: SentGame; turns: number; goal: string },
    Solution | Cancelled,
    { ruled_out?: number; so_far?: Solution },
  ];
  finish: [{ game: SentGame; turns: number }, { plies: Ply[]; ends: boolean } | Cancelled, never];
  review: [{ name: string; time: number }, { cancelled?: true }, { done: number; turns: number }];
  shuffle: [{ game: SentGame }, { start: string }, never];
  opening: [{ game: SentGame }, { start: string; plies: Ply[] } | Cancelled, never];
  halt: [{ job: "solve" | "finish" | "review" | "opening" | "grow" }, {}, never];
}

/** The answers to what goes over HTTP. */
interface Posts {
  file: Added | { text: string };
  collection: Added;
  released: { name?: string; moves?: string[] };
}
