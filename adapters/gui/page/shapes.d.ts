// What the server tells of games and positions. Most of these mirror a Python class of the same name.

type Side = "w" | "b";
type Result = "1-0" | "0-1" | "1/2-1/2";
type Settings = Record<string, number>;

interface Card {
  goal: string;
  rules: string[];
  tip: string;
  actions: Record<string, { advice: string; icon: string; effect: string }>;
  plain: string;
  may_end: string;
  endings: Record<string, string>;
  reference: Record<string, string[]>;
  unfair_start: string;
}

interface Setting {
  name: string;
  keyword: string;
  default: number;
  minimum: number;
  maximum: number;
  /** Whether the usual start decides it. */
  fixed: boolean;
}

interface Tool {
  name: string;
  shape: string;
  piece: Piece | null;
}

interface Fact {
  name: string;
  label: string;
  kind: "choice" | "letters" | "number" | "text";
  options: [text: string, label: string][];
}

/** How a variant file's game differs from the built-in one. The values are written as in the file. */
interface Base {
  title: string;
  changes: { key: string; value: string; usual: string }[];
  start: string;
}

interface GameSpec {
  name: string;
  title: string;
  base: Base | null;
  /** Whether it has many first positions. */
  shuffles: boolean;
  settings: Setting[];
  turn: { kind: "move" | "parts" | "together" | "series"; own_numbers: boolean };
  card: Card;
  tools: Tool[];
  facts: Fact[];
}

interface Point {
  x: number;
  y: number;
}

/** A square, or with fractions a point within one. */
interface Place extends Point {
  level: number;
}

interface NamedPlace extends Place {
  name: string;
}

interface Piece {
  kind: string;
  side: Side | null;
}

interface Segment {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
}

interface Gesture {
  part: string;
  kind: string;
  path: Place[];
  segments: Segment[];
  promotions: { place: Place; piece: Piece }[];
  /** Why it is illegal, if it is. */
  reason?: string;
}

interface Arrow {
  tail: string;
  head: string;
  colour: string;
}

interface Ply {
  move: string;
  notation: string;
  side: Side;
  number: number;
}

interface Moves {
  plies: Ply[];
  /** Those of the first turn. */
  gestures: Gesture[];
}

interface Score {
  cp?: number;
  mate?: number;
}

interface Line extends Moves, Score {
  depth: number;
}

/** What a move would do beyond its two squares. */
interface Effect {
  notation: string;
  changes: (Place & { piece: Piece | null })[];
  chain: { place: Place; piece: Piece }[];
  lost: Piece[];
}

interface Boards {
  boards: string[];
  size: [width: number, height: number];
  places: NamedPlace[];
}

/** Boards, with what they were asked for. */
interface Drawing extends Boards {
  variant: string;
  flipped: boolean;
}

interface Position extends Boards {
  position: string;
  side: Side;
  series: { made: number; length: number } | null;
  result: Result | "*";
  reason: string;
  explanation: string;
  check: boolean;
  powers: Partial<Record<Side, string[]>>;
  complete: boolean;
  entered: Gesture[];
  choices: Gesture[];
  chains: string[];
  /** What has room on the board, and is illegal all the same. */
  barred: Gesture[];
  /** The captures that give check without ending on the king. */
  threats: Arrow[];
  arrows: Arrow[];
}

type View = Position & Drawing;
