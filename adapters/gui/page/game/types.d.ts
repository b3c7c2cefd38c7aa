// The game as the page holds it: a copy of the server's.

type Tags = Record<string, string>;
/** The side that the person plays, or neither. */
type Mode = Side | "both" | "watch";

interface Notes {
  nags: number[];
  comments: string[];
  /** Comments before a variation's first move. */
  before: string[];
  /** Variations that can't be played, as text. */
  unread: string[];
  /** What the server has to say, such as who took over. */
  remarks: string[];
}

interface Standing {
  /** Of a game that ended with this move. */
  result?: Result;
  /** Whether its line ends here, so that any children begin variations. */
  stops: boolean;
  /** Whether it belongs to a random opening. */
  isRandom: boolean;
}

/** A move, and the position after it. The root has no parent, and its `Ply` means nothing. */
interface MoveNode extends Ply, Notes, Standing {
  parent: MoveNode | null;
  children: MoveNode[];
}

/** A node in a list, where `parent` is a place in the same list. */
interface FlatNode extends Partial<Ply>, Partial<Notes>, Partial<Standing> {
  parent?: number;
}

interface Described extends GameStart {
  tags: Tags;
  /** From a review of the main line as it is now. */
  accuracy: Partial<Record<Side, number>>;
}

/** What the library knows of a game beyond its PGN. */
interface Shelved {
  name: string;
  /** Empty while the library doesn't have it. */
  file: string;
  isInBin: boolean;
  /** Why not all of its text could be read. */
  problem: string;
  undo?: { name: string; label: string };
  redo?: { name: string; label: string };
}

interface Game extends Described, Shelved {
  /** It differs after each change. */
  revision: number;
  root: MoveNode;
}

/** A position in the editor. Without a draft, it is the one after the `moves`. */
interface Editing extends SentGame {
  draft: Draft | null;
}

interface State {
  game: Game;
  /** The position on the board. */
  node: MoveNode;
  /** The parts of a move that is not yet whole. */
  entered: string[];
  /** Where the steps of a part that is not yet whole have led. */
  steps: Place[];
  /** Whether the node was reached by playing, and not by looking around. */
  live: boolean;
  mode: Mode;
  skill: number;
  time: number;
  flipped: boolean;
  analysing: boolean;
  paused: boolean;
  /** The name of the study tool that is open. */
  tool: string;
  editing: Editing | null;
}
