// The server writes games.js from the games' specs.
export const GAMES: Record<string, GameSpec>;
export const LANGUAGES: string[];
