// What the user can do to a game. Each action that fails says why, and leaves the game as it was.

import { messageOf } from "./service.js";
import { clerk, solver, state, update, welcome } from "./state.js";
import * as store from "./store.js";

/** @import {Entry, GameFile, Place, Sheet} from "./types.js" */
/** @import {Saved, Steps} from "./store.js" */
/** @import {State} from "./state.js" */

const mostUndone = 200;
/** @type {Steps} */
const noSteps = { past: [], future: [] };

let queue = Promise.resolve();
let queued = 0;

/**
 * Does some work once all that came before it is done.
 * @param {string} failure heads the message, if it fails
 * @param {() => Promise<void>} work
 */
export function act(failure, work) {
  queued++;
  update({ busy: true, notice: null });
  queue = queue
    .then(work)
    .catch((error) => update({ notice: { title: failure, text: messageOf(error) } }))
    .finally(() => update({ busy: --queued > 0 }));
}

/**
 * Describes a file, in the view that holds once the answer is here.
 * @param {GameFile} file
 * @param {Place | null} place
 * @returns {Promise<Sheet>}
 */
async function describe(file, place) {
  const { hidden } = state;
  const sheet = await clerk.ask("describe", { file, hidden, place });
  return hidden === state.hidden ? sheet : describe(file, null);
}

/**
 * Returns the state in which a sheet starts.
 * @param {Sheet} sheet
 * @returns {Partial<State>}
 */
function showing(sheet) {
  const entering = { offer: sheet.opening, answers: [], picked: [], listing: false };
  const link = { url: "", secrets: false, copied: false };
  return { sheet, entering, link, place: null, opened: null };
}

/**
 * Makes a file the present game, and stores it.
 * @param {string} id
 * @param {GameFile} file
 * @param {Sheet} sheet
 * @param {Steps} steps
 */
function keep(id, file, sheet, steps) {
  const game = { id, file, title: sheet.title, changed: Date.now() };
  const stored = store.write(game, steps) ? game.changed : state.stored;
  if (JSON.stringify(sheet.setup) !== JSON.stringify(state.sheet?.setup)) {
    solver.forget();
    Object.assign(state, { about: null, assumed: [] });
  }
  update({ game, stored, steps, ...showing(sheet) });
}

/**
 * Gives the present game another text, unless another tab has changed it meanwhile.
 * @param {Saved} game
 * @param {string} text
 * @param {Steps} steps
 */
export async function change(game, text, steps = { past: [...state.steps.past, game.file.text].slice(-mostUndone), future: [] }) {
  const file = { ...game.file, text };
  const sheet = await describe(file, null);
  if (changedElsewhere()) {
    await catchUp();
    throw new Error("another tab has just changed the game, so look at it and try again");
  }
  state.inTheOpen += steps.past.length < state.steps.past.length ? -1 : 1;
  keep(game.id, file, sheet, steps);
}

/** Returns the stored game, if it is not as this tab left it. */
function changedElsewhere() {
  const saved = state.game && store.read(state.game.id);
  return saved && saved.changed !== state.stored ? saved : null;
}

async function catchUp() {
  const game = changedElsewhere();
  if (game) {
    const sheet = await describe(game.file, null);
    solver.forget();
    update({ game, stored: game.changed, steps: store.stepsOf(game) ?? noSteps, inTheOpen: 0, about: null, assumed: [], ...showing(sheet) });
  }
}

/** Follows what another tab has stored. */
export function synchronise() {
  if (store.isHidden() !== state.hidden) {
    hide(store.isHidden());
  }
  if (state.game && state.stored !== null && !store.read(state.game.id)) {
    close();
    update({ notice: { title: "Closed", text: "the game was deleted in another tab" } });
  } else if (changedElsewhere()) {
    act("Another tab's change could not be shown", catchUp);
  } else {
    update({ steps: store.stepsOf(state.game) ?? state.steps });
  }
}

/**
 * Shows a game from its first tab. It is stored as a new one, unless the device has the very same.
 * @param {GameFile} file
 * @param {Saved} [saved]
 */
export async function show(file, saved = store.list().find((game) => game.file.text === file.text)) {
  const sheet = await describe(saved?.file ?? file, null);
  const { lambda, wA, methods } = welcome;
  const own = methods.find(({ name }) => name === sheet.setup.setting)?.name ?? "learned";
  const compared = [own, own === "hyp-ig" ? "learned" : "hyp-ig"].map((name) => ({ name, lambda: lambda.start, wA: wA.start }));
  solver.forget();
  Object.assign(state, { screen: "game", tab: "chances", about: null, assumed: [], methods: compared, round: null, setting: null, stored: null, inTheOpen: 0 });
  const id = saved?.id ?? Date.now().toString(36) + Math.random().toString(36).slice(2);
  store.setCurrent(id);
  if (saved) {
    update({ game: saved, stored: saved.changed, steps: store.stepsOf(saved) ?? noSteps, ...showing(sheet) });
  } else {
    keep(id, file, sheet, noSteps);
  }
}

function close() {
  update({ screen: "start", game: null, sheet: null, stored: null, setting: null });
}

/** @param {Saved} game */
export function discard(game) {
  store.remove(game);
  if (game.id === state.game?.id) {
    close();
  }
  update();
}

/**
 * Does some work on the present game, if there is one.
 * @param {string} failure
 * @param {(game: Saved) => Promise<void>} work
 */
export function actOnGame(failure, work) {
  act(failure, async () => (state.game ? work(state.game) : undefined));
}

/** @param {Entry} entry */
export function enter(entry) {
  const { hidden, place } = state;
  actOnGame("Not entered", async (game) => {
    const { file, next } = await clerk.ask("enter", { file: game.file, hidden, place, entry });
    await change(game, file.text);
    if (next && hidden === state.hidden) {
      aim(next);
    }
  });
}

/** @param {number} at */
export function remove(at) {
  const { hidden } = state;
  actOnGame("Not removed", async (game) => {
    const file = await clerk.ask("remove", { file: game.file, hidden, place: { at, replace: true } });
    await change(game, file.text);
  });
}

/**
 * Makes the next event go to a place, or for null to the end.
 * @param {Place | null} place
 */
export function aim(place) {
  const { hidden } = state;
  actOnGame("The game could not be shown", async (game) => {
    const sheet = await describe(game.file, place);
    update({ ...showing(sheet), place: hidden === state.hidden ? place : null });
  });
}

/** While secrets are hidden, an earlier step is not undone: it may be a private one, which would go unseen. */
export function canUndo() {
  return state.steps.past.length > 0 && (!state.hidden || state.inTheOpen > 0);
}

export function undo() {
  actOnGame("Not undone", async (game) => {
    const { past, future } = state.steps;
    const text = past.at(-1);
    if (text && canUndo()) {
      await change(game, text, { past: past.slice(0, -1), future: [...future, game.file.text] });
    }
  });
}

export function redo() {
  actOnGame("Not redone", async (game) => {
    const { past, future } = state.steps;
    const text = future.at(-1);
    if (text) {
      await change(game, text, { past: [...past, game.file.text], future: future.slice(0, -1) });
    }
  });
}

/**
 * Hides or shows what is private. All that may be is off the screen before this returns.
 * @param {boolean} hidden
 */
export function hide(hidden) {
  store.setHidden(hidden);
  solver.forget();
  update({ hidden, sheet: null, notice: null, about: null, assumed: [] });
  actOnGame("The game could not be shown", async (game) => update({ ...showing(await describe(game.file, null)), inTheOpen: 0 }));
}
