// The game's events, each of which can be changed or removed.

import { aim, remove } from "../actions.js";
import { h } from "../dom.js";
import { solver, state, update } from "../state.js";
import { button } from "./parts.js";

/** @import {Line, Place, Sheet} from "../types.js" */

/** @param {Place} place */
function enterAt(place) {
  aim(place);
  document.getElementById("prompt")?.focus();
}

/** @param {Line} line */
function event({ at, text, private: secret, warned }) {
  const { value: belief, stale } = solver.result("believe");
  const clashes = !stale && belief?.clashing?.includes(at);
  const open = state.opened === at;
  const mark = (clashes && "clashes") || (warned && "warning") || (secret && "private");
  return h("li", { class: state.place?.at === at && !state.place.round && "aimed" },
    button([text, mark && h("small.mark", { class: mark }, mark)], () => update({ opened: open ? null : at }), { class: "event", "aria-expanded": open }),
    open && h("div.chips.small", {},
      button("Change", () => enterAt({ at, replace: true }), { off: state.busy }),
      button("Insert before", () => enterAt({ at }), { off: state.busy }),
      button("Remove", () => remove(at), { off: state.busy })));
}

/**
 * Lists the latest round first.
 * @param {Sheet} sheet
 */
export function events({ me, log = [] }) {
  const rounds = log.map(({ lines = [], kept = [], extendable }, t) => h("div", {},
    h("h3", {}, `Round ${t + 1}`),
    h("ul.events", {}, lines.map(event)),
    kept.length > 0 && h("p.notes", {}, "Kept from the file: " + kept.join(" ")),
    extendable && button(`Add to round ${t + 1}`, () => enterAt({ round: t + 1 }), { off: state.busy })));
  return h("div", {},
    h("h2", {}, "Events ", h("small", {}, log.length > 0 ? "Tap one to change it." : "Nothing has happened yet.")),
    h("div", {}, rounds.reverse()),
    me && h("p.notes", {}, me));
}
