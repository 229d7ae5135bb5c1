// What the page is showing. Actions change it and then call update, and views only read it.

import { Service } from "./service.js";
import { Solver } from "./solver.js";
import * as store from "./store.js";

/** @import {Choice, Form, Op, Place, Question, Request, Setup, Sheet} from "./types.js" */
/** @import {Saved, Steps} from "./store.js" */
/** @typedef {"chances" | "advice" | "events" | "learn" | "game"} Tab */

/**
 * @typedef {object} State
 * @property {"start" | "setup" | "game"} screen
 * @property {Tab} tab
 * @property {boolean} hidden
 * @property {{title: string, text: string} | null} notice what went wrong with the last action
 * @property {Saved | null} game
 * @property {number | null} stored when the game last changed, as far as the device has it
 * @property {Steps} steps
 * @property {number} inTheOpen how many of the last steps were taken while hidden, and so changed nothing private
 * @property {Sheet | null} sheet
 * @property {boolean} busy whether an edit is on its way, so that what is on offer is out of date
 * @property {Place | null} place where the next event goes, if not at the end
 * @property {{offer: number, answers: string[][], picked: string[], listing: boolean}} entering
 * @property {number | null} opened the event whose actions are showing
 * @property {Question | null} about whose reasons are showing
 * @property {Question[]} assumed
 * @property {Choice[]} methods the two that are compared
 * @property {number | null} round after which they are compared, if not the last
 * @property {{setup: Setup, form: Form | null, isNew: boolean} | null} setting
 * @property {{url: string, secrets: boolean, copied: boolean}} link
 */

/** @type {State} */
export const state = {
  screen: "start",
  tab: "chances",
  hidden: store.isHidden(),
  notice: null,
  game: null,
  stored: null,
  steps: { past: [], future: [] },
  inTheOpen: 0,
  sheet: null,
  busy: false,
  place: null,
  entering: { offer: -1, answers: [], picked: [], listing: false },
  opened: null,
  about: null,
  assumed: [],
  methods: [],
  round: null,
  setting: null,
  link: { url: "", secrets: false, copied: false },
};

const response = await fetch("solver.wasm");
const module = await WebAssembly.compile(await response.arrayBuffer());
const changes = new EventTarget();

/** The clerk answers the quick questions, so that no tap waits for the solver. */
export const clerk = new Service(module);
export const solver = new Solver(module, redraw);
export const welcome = await clerk.ask("welcome");

/** @param {() => void} draw */
export function onRedraw(draw) {
  changes.addEventListener("redraw", draw);
}

export function redraw() {
  changes.dispatchEvent(new Event("redraw"));
}

/**
 * Changes the state, asks the solver for what the page now needs, and draws it.
 * @param {Partial<State>} change
 */
export function update(change = {}) {
  Object.assign(state, change);
  solver.want(questions());
  redraw();
}

/** @returns {[Op, Request][]} */
function questions() {
  const { game, hidden, assumed, about, methods, round, tab } = state;
  if (!game || state.screen !== "game") {
    return [];
  }
  const request = { file: game.file, hidden, assumed };
  /** @type {[Op, Request][]} */
  const wanted = [["believe", request]];
  if (tab === "learn") {
    return [...wanted, ["compare", { ...request, methods, round: round ?? Number.MAX_SAFE_INTEGER }]];
  }
  if (tab === "advice") {
    return [...wanted, ["advise", request]];
  }
  if (about) {
    wanted.push(["explain", { ...request, about }]);
  }
  return [...wanted, ["recall", request], ["advise", request]];
}
