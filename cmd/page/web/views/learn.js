// Two methods side by side, and the worlds that they weigh.

import { h, valueOf } from "../dom.js";
import { solver, state, update, welcome } from "../state.js";
import { answer, bar, nameOf, notes, plainTable, roleLabel, rolesGrid } from "./parts.js";

/** @import {Choice, Comparison, Group, Idea, Method, Role, Sheet} from "../types.js" */

const letters = ["A", "B"];
/** The two methods are dark and grey, since their colours in the figures would pass for those of roles. */
const colours = ["var(--ink)", "var(--edge)"];

/** @param {number} i */
function methodAt(i) {
  return /** @type {Method} */ (welcome.methods.find(({ name }) => name === state.methods[i]?.name));
}

/** @param {number} i */
function titleAt(i) {
  return `${letters[i]}: ${methodAt(i).label}`;
}

/**
 * @param {string} name for a screen reader
 * @param {import("../dom.js").Child[]} label
 * @param {string[]} stops
 * @param {number} value
 * @param {(value: number) => void} set
 */
function slider(name, label, stops, value, set) {
  /** @param {Event} event */
  const oninput = (event) => set(Number(valueOf(event)));
  return h("label.slider", {},
    h("span", {}, label, " ", h("strong", {}, stops[value])),
    h("input", { type: "range", min: 0, max: stops.length - 1, value: String(value), "aria-label": name, "aria-valuetext": stops[value], oninput }));
}

/** @param {Idea} idea */
function lesson({ text, lesson: { title, path } }) {
  return [text + " ", h("small.lesson", {}, `See “${title}”, in `, h("code", {}, path), ".")];
}

/**
 * @param {Choice} choice
 * @param {number} i
 */
function controls(choice, i) {
  /** @param {Partial<Choice>} change */
  const set = (change) => update({ methods: state.methods.with(i, { ...choice, ...change }) });
  /** @param {Event} event */
  const onchange = (event) => set({ name: valueOf(event) });
  const method = methodAt(i);
  return h("fieldset.method", { style: { "--colour": colours[i] } },
    h("legend", {}, `Method ${letters[i]}`),
    h("select", { "aria-label": `Method ${letters[i]}`, onchange, value: choice.name }, welcome.methods.map(({ name, label }) => h("option", { value: name }, label))),
    method.lambda && slider(`λ of method ${letters[i]}`, ["λ ="], welcome.lambda.stops, choice.lambda, (lambda) => set({ lambda })),
    method.wA && slider(`wA of method ${letters[i]}`, ["w", h("sub", {}, "A"), " ="], welcome.wA.stops, choice.wA, (wA) => set({ wA })));
}

/** @param {Comparison} comparison */
function sides({ beliefs }) {
  const players = beliefs[0]?.players ?? [];
  /** @param {number} seat */
  const cells = (seat) => beliefs.map((belief, i) => {
    const evil = belief.players?.[seat]?.evil;
    return evil && h("td", { "data-value": evil.value }, h("span.metered", {}, h("span", {}, evil.text), bar(evil, colours[i])));
  });
  return h("table.sides", {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Evil"), letters.map((_, i) => h("th", { scope: "col" }, titleAt(i))))),
    h("tbody", {}, players.map((player, seat) => h("tr", {}, h("th", { scope: "row" }, nameOf(player)), cells(seat)))));
}

/**
 * Draws each world as a column of cards, under a bar for each method.
 * @param {Group} group
 * @param {Role[]} roles
 */
function drawGroup({ evil, feasible, chances, worlds }, roles) {
  const tall = 22;
  const card = 7;
  const top = 2 * (tall + 2) + 1;
  const step = Math.max(6, 36 / worlds.length);
  const columns = worlds.map((world, j) => {
    /** @type {(y: number, height: number, colour: string | undefined) => import("../dom.js").View} */
    const box = (y, height, colour) => h("rect", { x: j * step, y, width: step - 1, height, style: { "--colour": colour } });
    return h("g", { class: !world.feasible && "pruned" },
      h("title", {}, world.words),
      world.heights.map((height, i) => box(i * (tall + 2) + tall * (1 - height), tall * height, colours[i])),
      world.roles.map((role, seat) => box(top + seat * card, card - 1, roles[role]?.colour)));
  });
  const width = step * worlds.length;
  const height = top + card * (worlds[0]?.roles.length ?? 0);
  return h("figure", { style: { "--width": width } },
    h("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
      letters.map((_, i) => h("rect.floor", { y: i * (tall + 2) + tall, width: width - 1, height: 0.5 })),
      columns),
    h("figcaption", {}, h("bdi", {}, evil), h("small", {}, feasible ? chances.map(({ text }) => text).join(" · ") : "pruned")));
}

/** @param {Comparison} comparison */
function drawWorlds({ groups, count, beliefs }) {
  const { roles = [], players = [] } = beliefs[0] ?? {};
  if (!groups) {
    return h("div", {}, h("h3", {}, "The worlds"), notes([`Not drawn: ${count}. The example “${welcome.examples[0]?.title}” has 60.`]));
  }
  const bars = letters.map((letter, i) => ({ name: `chance by ${letter}`, colour: colours[i] }));
  return h("div", {},
    h("h3", {}, count),
    h("ul.key", {}, [...bars, ...roles].map(({ name, colour }) => h("li", { style: { "--colour": colour } }, roleLabel(name)))),
    h("div.worlds", {}, groups.map((group) => drawGroup(group, roles))),
    notes([`Each column is a world: from the top, a bar for its chance under A and one under B, and then the cards of ${players.map(({ name }) => name).join(", ")}. ` +
      "Pale worlds are pruned. Below each group stands who is evil in it, and the chance of that under A and B."]));
}

/** @param {Comparison} comparison */
function details({ beliefs, likeliest }) {
  return h("div.columns", {}, beliefs.map((belief, i) => {
    const table = likeliest[i];
    return h("div", {}, rolesGrid(`Roles by ${titleAt(i)}`, belief), table && plainTable({ ...table, title: `${table.title} by ${titleAt(i)}` }));
  }));
}

/** @param {Sheet} sheet */
export function learn(sheet) {
  const rounds = Array.from({ length: sheet.rounds + 1 }, (_, t) => (t === 0 ? "the deal" : `round ${t}`));
  const result = solver.result("compare");
  /** @param {number} round */
  const setRound = (round) => update({ round: round === sheet.rounds ? null : round });
  return h("div", {},
    h("h2", {}, "Two methods, side by side"),
    h("div.pair", {}, state.methods.map(controls)),
    sheet.rounds > 0 && slider("After", ["After"], rounds, Math.min(state.round ?? Infinity, sheet.rounds), setRound),
    answer(result, (comparison) => [sides(comparison), drawWorlds(comparison)]),
    h("h3", {}, "The ideas"),
    h("ul.ideas", {},
      letters.map((_, i) => h("li", {}, h("strong", {}, titleAt(i) + ". "), lesson(methodAt(i).idea))),
      welcome.ideas.map((idea) => h("li", {}, lesson(idea)))),
    result.value && answer(result, details));
}
