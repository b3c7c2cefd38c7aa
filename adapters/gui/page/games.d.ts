// The server writes games.js from the games' specs.
/** By their variants. The page adds each game that a record brings along. */
export const GAMES: Record<string, GameSpec>;
/** The variants that the server was started with. */
export const OFFERED: string[];
/** The one for a new tab. */
export const CHOSEN: string;
/** That of PGN without a Variant tag. */
export const DEFAULT: string;
/** In bytes. */
export const LARGEST_FILE: number;
export const LANGUAGES: string[];
