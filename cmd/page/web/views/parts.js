// What several views draw.

import { h } from "../dom.js";

/** @import {Child, Props} from "../dom.js" */
/** @import {Belief, Chance, Player, Table} from "../types.js" */

/**
 * A button that is off keeps its focus, as a disabled one would not.
 * @param {Child | Child[]} label
 * @param {(event: MouseEvent) => void} action
 * @param {Props & {off?: boolean, pressed?: boolean}} options
 */
export function button(label, action, { off, pressed, ...props } = {}) {
  return h("button", { type: "button", "aria-disabled": off || null, "aria-pressed": pressed, onclick: off ? null : action, ...props }, label);
}

/**
 * Shows a role's name, whose parts a file joins with underscores.
 * @param {string} role
 */
export function roleLabel(role) {
  return role.replaceAll("_", " ");
}

/** @param {Player} player */
export function nameOf({ name, dead, me }) {
  return [h("bdi", { class: dead && "dead" }, name), me && h("small", {}, " (you)"), dead && h("small", {}, " (dead)")];
}

/**
 * @param {Chance} chance
 * @param {string} [colour]
 */
export function bar(chance, colour = "var(--evil)") {
  return h("span.bar", { style: { "--share": chance.value, "--colour": colour } });
}

/** @param {string[]} lines */
export function notes(lines = []) {
  return h("div.notes", {}, lines.map((line) => h("p", {}, line)));
}

/**
 * @param {string} title
 * @param {...Child} content
 */
export function callout(title, ...content) {
  return h("div.callout", {}, h("strong", {}, title + ": "), content);
}

/** On a card, the cells of these columns lead. They and the next need no heading. */
const leading = ["clue", "move", "choice", "team", "player"];
const unheaded = [...leading, "kind", "reason"];

/**
 * Draws one of the library's tables. On a narrow screen the rows of a wordy one become cards.
 * @param {Table} table
 */
export function plainTable({ title, headings, numeric, rows, notes: lines }) {
  const wordy = headings.map((_, j) => !numeric[j] && rows.some((row) => (row[j] ?? "").length > 16));
  /** @param {number} j */
  const kind = (j) => (numeric[j] ? "number" : wordy[j] && "words");
  /** @param {string[]} row */
  const cells = (row) => headings.map((heading, j) =>
    h(leading.includes(heading) ? "td.leads" : "td", { class: kind(j), "data-heading": unheaded.includes(heading) ? null : heading }, row[j] || null));
  const table = h("table.plain", { class: wordy.includes(true) && "wordy", "aria-label": title },
    h("thead", {}, h("tr", {}, headings.map((heading, j) => h("th", { scope: "col", class: kind(j) }, heading)))),
    h("tbody", {}, rows.map((row) => h("tr", {}, cells(row)))));
  return h("div", {}, h("h3", {}, title), rows.length > 0 && table, notes(lines));
}

/**
 * Draws a chance for each player and column, each tinted by its size.
 * @param {string} title
 * @param {Player[]} players
 * @param {{name: string, colour: string}[]} columns
 * @param {Chance[][]} chances by seat, and then by column
 */
export function grid(title, players, columns, chances) {
  /** @type {(chance: Chance, j: number) => Child} */
  const cell = ({ value, text }, j) => h("td", { class: value === 0 && "none", "data-value": value, style: { "--share": value, "--colour": columns[j]?.colour } }, text);
  const table = h("table.grid", { class: columns.length > 5 && columns.some(({ name }) => name.length > 7) && "many", "aria-label": title },
    h("thead", {}, h("tr", {}, h("td", {}), columns.map(({ name }) => h("th", { scope: "col" }, h("span", {}, roleLabel(name)))))),
    h("tbody", {}, players.map((player, seat) => h("tr", {}, h("th", { scope: "row" }, nameOf(player)), (chances[seat] ?? []).map(cell)))));
  return h("div", {}, h("h3", {}, title), h("div.scrolls", { tabindex: 0, role: "group", "aria-label": title }, table));
}

/**
 * @param {string} title
 * @param {Belief} belief
 */
export function rolesGrid(title, { players = [], roles = [] }) {
  return grid(title, players, roles, players.map((player) => player.roles));
}

/**
 * Draws an answer of the solver: dimmed while a newer one is on its way, or else why there is none.
 * @template T
 * @param {import("../solver.js").Result<T>} result
 * @param {(value: T) => Child | Child[]} draw
 * @param {string} [waiting] what to say until there is one
 */
export function answer({ value, error, stale }, draw, waiting = "Solving…") {
  const content = value ? draw(value) : error ? callout("No answer", error) : waiting && h("p.notes", {}, waiting);
  return h("div.answer", { "aria-busy": stale, class: value && "known" }, content);
}
