// Everyone's chances, how they moved, and why.

import { h } from "../dom.js";
import { solver, state, update } from "../state.js";
import { answer, bar, button, callout, grid, nameOf, notes, plainTable, roleLabel, rolesGrid } from "./parts.js";

/** @import {Advice, Belief, Chance, Past, Player, Question, Role} from "../types.js" */

/** @param {Question | null} about */
function ask(about) {
  solver.forget("explain");
  update({ about });
}

/** @param {Chance[]} chances */
function sparkline(chances) {
  const points = chances.map(({ value }, i) => [3 + (50 * i) / Math.max(1, chances.length - 1), 25 - 22 * value]);
  const [cx, cy] = points.at(-1) ?? [];
  return h("svg.spark", { viewBox: "0 0 56 28", "aria-hidden": true },
    chances.length > 1 && h("g", {}, h("polyline", { points: points.join(" ") }), h("circle", { cx, cy, r: 2.5 })));
}

/**
 * @param {Question} about
 * @param {Role[]} roles
 */
function reasons(about, roles) {
  const result = solver.result("explain");
  const set = about.set || result.value?.set || "evil";
  const sets = ["evil", "good", ...roles.map(({ name }) => name)];
  const assumed = [...state.assumed.filter(({ player }) => player !== about.player), { ...about, set }];
  return h("div.reasons", {},
    h("div.chips.small", { role: "group", "aria-label": "The role or side in question" },
      sets.map((other) => button(roleLabel(other), () => ask({ ...about, set: other }), { pressed: other === set }))),
    button(["What if ", h("bdi", {}, about.player), ` is ${roleLabel(set)}?`], () => update({ assumed, about: null }), { class: "main" }),
    answer(result, ({ table }) => plainTable(table), `Weighing each clue… ${solver.progress}`));
}

/**
 * @param {Player} player
 * @param {number} seat
 * @param {Role[]} roles
 */
function row(player, seat, roles) {
  const { value: past, stale } = solver.result("recall");
  const change = past?.changes[seat];
  const { about } = state;
  const open = about?.player === player.name;
  const summary = [
    h("span.name", {}, nameOf(player)),
    h("span.chance", { "data-value": player.evil.value }, player.evil.text, h("span.unseen", {}, " evil")),
    h("small.change", { class: stale && "stale" }, change, change && h("span.unseen", {}, ` points ${past.since}`)),
    h("span.trend", { class: stale && "stale" }, sparkline(past?.evil[seat] ?? [])),
    bar(player.evil),
  ];
  const toggle = () => {
    ask(open ? null : { player: player.name, set: "" });
    document.querySelector("li:has(> .reasons)")?.scrollIntoView({ block: "nearest" });
  };
  return h("li", {},
    button(summary, toggle, { class: "player", "aria-expanded": open }),
    open && reasons(about, roles));
}

/** @param {Advice} advice */
function nextMoves({ moves = [], warnings = [] }) {
  return [
    moves.length > 0 && button([h("strong", {}, "Next, "), moves.join("; then ")], () => update({ tab: "advice" }), { class: "next" }),
    ...warnings.map((warning) => callout("Warning", warning + ".")),
  ];
}

/**
 * @param {Player[]} players
 * @param {Past} past
 */
function rounds(players, { headings, evil }) {
  return headings.length > 1 && grid("Evil, round by round", players, headings.map((name) => ({ name, colour: "var(--evil)" })), evil);
}

/** @param {Belief} belief */
function everyone(belief) {
  const { players, roles = [] } = belief;
  return players && h("div.columns", {},
    h("div", {},
      h("h2", {}, "Who is evil? ", h("small", {}, "Tap a player for why.")),
      h("ul.players", { class: players.length > 6 && "many" }, players.map((player, seat) => row(player, seat, roles))),
      answer(solver.result("advise"), nextMoves, ""),
      notes(belief.notes)),
    h("div", {},
      rolesGrid("Roles", belief),
      answer(solver.result("recall"), (past) => rounds(players, past), "")));
}

export function chances() {
  return h("div", { id: "belief" }, answer(solver.result("believe"), everyone));
}

export function advice() {
  const conflict = solver.result("believe").value?.conflict;
  return h("div", {}, h("h2.unseen", {}, "Advice"), !conflict && answer(solver.result("advise"), ({ tables }) => tables.map(plainTable)));
}
