// The page as a whole: its head, its alerts, the view that is chosen, and the bar at its foot.

import { canUndo, hide, undo } from "../actions.js";
import { h } from "../dom.js";
import { offline, upgrade } from "../offline.js";
import { solver, state, update } from "../state.js";
import { advice, chances } from "./chances.js";
import { dock } from "./dock.js";
import { events } from "./events.js";
import { learn } from "./learn.js";
import { button, callout, roleLabel } from "./parts.js";
import { setupForm } from "./setup.js";
import { gameMenu, start } from "./start.js";

/** @import {Child} from "../dom.js" */
/** @import {Tab} from "../state.js" */

/** A wide screen has the events and the dock beside every tab. style.css has the same width. */
export const wide = matchMedia("(min-width: 900px)");

function currentTab() {
  return wide.matches && state.tab === "events" ? "chances" : state.tab;
}

/**
 * @param {Tab} tab
 * @param {string} label
 */
function tabButton(tab, label) {
  return button(label, () => update({ tab, notice: null }), { "aria-current": currentTab() === tab ? "page" : null });
}

function conflict() {
  const { value: belief, stale } = solver.result("believe");
  if (stale || !belief?.conflict) {
    return null;
  }
  return callout("Impossible", belief.conflict + ".", !belief.supposed && h("div.chips.small", {},
    canUndo() && button("Take back the last change", undo, { class: "main" }),
    !wide.matches && state.tab !== "events" && button("See the events", () => update({ tab: "events" }))));
}

function alerts() {
  const { notice, game, sheet, screen, assumed } = state;
  const playing = screen === "game";
  const whatIfs = assumed.map((what) => button([h("bdi", {}, what.player), ` is ${roleLabel(what.set)} ✕`],
    () => update({ assumed: assumed.filter((other) => other !== what) }), { "aria-label": `Stop supposing that ${what.player} is ${what.set}` }));
  const warnings = playing ? (sheet?.warnings ?? []) : [];
  return h("div.alerts", { "aria-live": "polite", tabindex: -1 },
    notice && callout(notice.title, notice.text, " ", button("OK", () => update({ notice: null }))),
    game && game.changed !== state.stored && callout("Not saved", "this browser has no room for the game, or stores nothing. To keep it, save it as a file, under Game."),
    offline.next && callout("Update", "there is a new version of this page. ", button("Reload", upgrade)),
    playing && conflict(),
    playing && assumed.length > 0 && h("div.what-if.chips.small", {}, h("strong", {}, "What if"), whatIfs),
    warnings.length > 0 && h("details.callout", {},
      h("summary", {}, warnings.length > 1 ? `${warnings.length} warnings` : "A warning"),
      warnings.map((warning) => h("p", {}, warning + "."))));
}

/** @returns {Child} */
function content() {
  const { screen, setting, sheet, game } = state;
  if (screen === "setup" && setting) {
    return setupForm(setting);
  }
  if (screen !== "game" || !game) {
    return start();
  }
  const views = { chances, advice, events, learn, game: gameMenu };
  return sheet && views[currentTab()](sheet, game.file);
}

function footer() {
  const { screen, hidden } = state;
  const playing = screen === "game";
  return h("nav", { "aria-label": "The page" },
    playing && button("Undo", undo, { off: !canUndo(), class: "tool" }),
    playing && tabButton("chances", "Chances"),
    playing && tabButton("advice", "Advice"),
    playing && !wide.matches && tabButton("events", "Events"),
    playing && tabButton("learn", "Learn"),
    button(hidden ? "Show" : "Hide", () => hide(!hidden), { class: "tool secrets", "aria-label": `${hidden ? "Show" : "Hide"} what is private` }));
}

/** @returns {Child[]} */
export function frame() {
  const { screen, sheet, tab } = state;
  const playing = screen === "game";
  const docked = playing && sheet && (wide.matches || (tab !== "learn" && tab !== "game"));
  return [
    h("header", {},
      docked && button("Skip to entering an event", () => document.getElementById("prompt")?.focus(), { class: "skip" }),
      h("h1", {}, playing ? (sheet?.standing ?? "CSP4SDG") : "CSP4SDG"),
      playing && tabButton("game", "Game")),
    h("div.middle", {}, alerts(), h("main", { key: screen + currentTab() + state.game?.id, tabindex: 0, "aria-busy": state.busy && !docked }, content())),
    docked && dock(sheet),
    playing && wide.matches && h("aside", { "aria-label": "Events" }, sheet && events(sheet)),
    screen !== "start" && footer(),
  ];
}
