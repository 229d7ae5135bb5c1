// Keeps games on the device. Each has a key of its own, so tabs with different games never overwrite each other.

/** @import {GameFile} from "./types.js" */
/** @typedef {{id: string, title: string, changed: number, file: GameFile}} Saved */
/** @typedef {{past: string[], future: string[]}} Steps The texts that undo and redo lead to, the nearest last. */

/** It holds the version of what is stored. */
const prefix = "csp4sdg1:";
const gamePrefix = prefix + "game:";

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @returns {unknown}
 */
function get(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "null");
  } catch {
    return null; // The browser forbids storage.
  }
}

/**
 * Stores a value, or for null removes it. It returns false if storage is full or forbidden.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {unknown} value
 */
function set(storage, key, value) {
  try {
    if (value === null) {
      window[storage].removeItem(key);
    } else {
      window[storage].setItem(key, JSON.stringify(value));
    }
    return true;
  } catch {
    return false;
  }
}

/** @param {string} id */
export function read(id) {
  return /** @type {Saved | null} */ (get("localStorage", gamePrefix + id));
}

/**
 * Returns every game, the latest first.
 * @returns {Saved[]}
 */
export function list() {
  try {
    const ids = Object.keys(localStorage).filter((key) => key.startsWith(gamePrefix)).map((key) => key.slice(gamePrefix.length));
    return ids.flatMap((id) => read(id) ?? []).sort((a, b) => b.changed - a.changed);
  } catch {
    return [];
  }
}

/**
 * Stores a game, and reports whether it could. Steps are kept for the latest game alone, if there is room.
 * @param {Saved} game
 * @param {Steps} steps
 */
export function write(game, steps) {
  set("localStorage", prefix + "steps", null);
  const stored = set("localStorage", gamePrefix + game.id, game);
  set("localStorage", prefix + "steps", { id: game.id, changed: game.changed, ...steps });
  return stored;
}

/**
 * Returns the steps that are stored, if they are those of a game as it stands.
 * @param {Saved | null} game
 * @returns {Steps | null}
 */
export function stepsOf(game) {
  const steps = /** @type {Steps & {id: string, changed: number} | null} */ (get("localStorage", prefix + "steps"));
  return game && steps?.id === game.id && steps.changed === game.changed ? { past: steps.past, future: steps.future } : null;
}

/** @param {Saved} game */
export function remove(game) {
  if (stepsOf(game)) {
    set("localStorage", prefix + "steps", null);
  }
  set("localStorage", gamePrefix + game.id, null);
}

/** Returns the game that this tab had open, or else the latest. */
export function current() {
  return read(String(get("sessionStorage", prefix + "current"))) ?? list()[0];
}

/** @param {string} id */
export function setCurrent(id) {
  set("sessionStorage", prefix + "current", id);
}

export function isHidden() {
  return get("localStorage", prefix + "hidden") === true;
}

/** @param {boolean} hidden */
export function setHidden(hidden) {
  set("localStorage", prefix + "hidden", hidden);
}
