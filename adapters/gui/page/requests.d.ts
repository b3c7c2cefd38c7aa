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

interface SentTree {
  game: SentGame;
  tags: Tags;
  nodes: object[];
}

interface PackedGame extends GameStart {
  spec: GameSpec;
  tags: Tags;
  nodes: FlatNode[];
}

interface Problem {
  line: number;
  message: string;
  fatal: boolean;
  word: string;
}

interface Pasted {
  problems: Problem[];
  game: PackedGame | null;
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

interface Difference<Note> {
  gone: Note[];
  added: Note[];
}

interface ReviewedTurn {
  done: number;
  turns: number;
  notes: { id: number; comments: Difference<string>; nags: Difference<number> }[];
  from: number;
  better: (Ply & Partial<Notes>)[];
}

interface Failure {
  error: string;
  /** The server is out of reach. */
  lost?: true;
  /** Its engines keep failing. */
  broken?: true;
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
  view: [Begun & { flipped: boolean; comments: string[]; known: string[] }, Position | { plies: Ply[] }, never];
  move: [Begun, { plies: Ply[] }, never];
  preview: [Begun, Effect, never];
  typed: [Begun & { text: string }, { plies: Ply[] } | { entered: string[] }, never];
  paste: [{ game: SentGame; text: string; index: number; language?: string }, Pasted, never];
  pgn: [{ tree: SentTree }, { text: string }, never];
  svg: [Begun & { flipped: boolean }, { text: string }, never];
  search: [Search & { game: SentGame; playing: boolean }, Moves | Cancelled, Line[]];
  stop: [{}, {}, never];
  edit: [
    { game: SentGame; draft: Draft | null; flipped: boolean; tool: string; places?: string[]; clear?: boolean },
    Edited,
    never,
  ];
  solve: [{ game: SentGame; turns: number; goal: string }, Solution | Cancelled, { ruled_out: number }];
  finish: [{ game: SentGame; turns: number }, { plies: Ply[]; ends: boolean } | Cancelled, never];
  review: [{ tree: SentTree; time: number }, { cancelled?: true }, ReviewedTurn];
  shuffle: [{ game: SentGame }, { start: string }, never];
  opening: [{ game: SentGame }, { start: string; plies: Ply[] } | Cancelled, never];
  halt: [{ job: "solve" | "finish" | "review" | "opening" }, {}, never];
}
