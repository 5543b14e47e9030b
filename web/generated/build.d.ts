// This folder has the types of the scripts that `web/build` writes.

export const GAME_BYTES: number;
