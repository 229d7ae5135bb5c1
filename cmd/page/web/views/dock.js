// Where events are entered: what can happen next, and one question at a time.

import { aim, enter, redo } from "../actions.js";
import { h } from "../dom.js";
import { state, update } from "../state.js";
import { button, roleLabel } from "./parts.js";

/** @import {Offer, Sheet, Step} from "../types.js" */

/** A second tap on one spot within so many milliseconds of an event is a slip, and no answer to the next question. */
const slip = 250;
let entered = -Infinity;

/** @param {Partial<typeof state.entering>} change */
function go(change) {
  update({ entering: { ...state.entering, picked: [], listing: false, ...change }, notice: null });
}

/**
 * Takes the answer to the present step, and enters the event if that was the last.
 * @param {Offer} offer
 * @param {string[]} answer
 */
function reply(offer, answer) {
  const answers = [...state.entering.answers, answer];
  if (answers.length < offer.steps.length) {
    go({ answers });
    return;
  }
  const entry = { ...offer.entry };
  offer.steps.forEach(({ field }, i) => {
    const given = answers[i] ?? [];
    if (field === "players") {
      entry.players = given;
    } else {
      entry[field] = given[0] ?? "";
    }
  });
  entered = performance.now();
  enter(entry);
}

/**
 * @param {Offer} offer
 * @param {Step} step
 * @param {string} option
 */
function pick(offer, step, option) {
  const before = state.entering.picked;
  const picked = step.options.filter((other) => before.includes(other) !== (other === option));
  if (step.count > 0 && picked.length === step.count) {
    reply(offer, picked);
  } else {
    go({ picked });
  }
}

/**
 * Returns what a tap does, unless it comes too soon after the last to be meant for what is now on offer.
 * @param {() => void} action
 * @returns {(event: MouseEvent) => void}
 */
function unlessTooSoon(action) {
  return (event) => {
    const slipped = event.detail > 1 && performance.now() - entered < slip;
    if (!state.busy && !slipped) {
      action();
    }
  };
}

/**
 * @param {Offer} offer
 * @param {Step} step
 */
function question(offer, step) {
  const { answers, picked } = state.entering;
  const who = offer.entry.who || (offer.steps[0]?.field === "who" ? answers[0]?.[0] : "");
  const enough = step.count === 0 && picked.length > 0;
  const finish = enough ? "Done" : step.none;
  const options = step.options.map((option) => {
    const likely = step.likely?.includes(option);
    return button(h("bdi", {}, step.field === "what" ? roleLabel(option) : option), unlessTooSoon(() => pick(offer, step, option)), {
      pressed: step.count === 1 ? undefined : picked.includes(option),
      off: step.others && option === who,
      class: likely && "likely",
      "aria-description": likely ? "suggested" : null,
    });
  });
  return {
    prompt: [answers.length > 0 && h("bdi.so-far", {}, answers.flat().join(", ") + ": "), step.prompt],
    back: answers.length > 0 && button("Back", () => go({ answers: answers.slice(0, -1) })),
    finish: finish && button(finish, unlessTooSoon(() => reply(offer, picked)), { class: step.count === 0 && "main" }),
    options,
  };
}

/**
 * @param {Offer} offer
 * @param {number} i
 */
function choose(offer, i) {
  const { entering } = state;
  return button(offer.label, () => go({ offer: i, answers: [] }), { pressed: entering.listing && !offer.due ? undefined : i === entering.offer && !entering.listing });
}

/** @param {Sheet} sheet */
function status(sheet) {
  const lines = (sheet.log ?? []).flatMap((round) => round.lines ?? []);
  const { place } = state;
  if (place) {
    const where = place.round ? `Adding to round ${place.round}.` : place.replace ? "In place of: " : "Before: ";
    const text = !place.round && lines.find(({ at }) => at === place.at)?.text;
    return [h("p", { role: "status" }, h("strong", {}, where), text), button(place.replace ? "Cancel" : "Stop", () => aim(null))];
  }
  const last = lines.find(({ at }) => at === lines.length - 1);
  return [h("p", { role: "status" }, last ? "Last: " + last.text : "Tap what happens."), state.steps.future.length > 0 && !state.hidden && button("Redo", redo)];
}

/** @param {Sheet} sheet */
export function dock(sheet) {
  const { entering } = state;
  const offer = entering.listing ? undefined : sheet.offers[entering.offer];
  const step = offer?.steps[entering.answers.length];
  const others = sheet.offers.flatMap((other, i) => (other.due ? [] : choose(other, i)));
  const list = { prompt: "What happened?", back: null, finish: null, options: others };
  const idle = { ...list, prompt: state.place ? "This round is complete." : sheet.ending, options: [] };
  const asked = offer && step ? question(offer, step) : entering.listing ? list : idle;
  return h("section.dock", { "aria-label": "Enter an event", "aria-busy": state.busy },
    h("div.status", {}, status(sheet)),
    h("div.offers", { role: "group", "aria-label": "What happened" },
      sheet.offers.flatMap((other, i) => (other.due ? choose(other, i) : [])),
      button("Other…", () => go({ listing: !entering.listing }), { pressed: entering.listing || offer?.due === false })),
    h("div.prompt", {}, h("h2", { id: "prompt", tabindex: -1, "aria-live": "polite" }, asked.prompt), asked.back, asked.finish),
    h("div.chips", { role: "group", "aria-labelledby": "prompt" }, asked.options));
}
