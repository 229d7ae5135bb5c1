// The form that starts a game, or changes who plays it and with which cards.

import { act, actOnGame, change, show } from "../actions.js";
import { h, valueOf } from "../dom.js";
import { messageOf } from "../service.js";
import { clerk, state, update, welcome } from "../state.js";
import { button, callout, notes, roleLabel } from "./parts.js";

/** @import {Card, Form, Option, Setup} from "../types.js" */
/** @typedef {NonNullable<typeof state.setting>} Setting */

/**
 * @param {Setting} setting
 * @returns {Promise<Form>}
 */
function fillIn({ setup, isNew }) {
  const today = new Date().toLocaleDateString("sv"); // Sweden writes dates as ISO does.
  const file = !isNew && state.game ? state.game.file : { name: `${setup.game}-${today}.yaml`, text: "" };
  return clerk.ask("setUp", { file, setup });
}

/** @param {Setting} setting */
function revise(setting) {
  update({ screen: "setup", setting, notice: null });
  fillIn(setting).then(
    (form) => state.setting === setting && update({ setting: { ...setting, setup: form.setup, form } }),
    (error) => update({ notice: { title: "Not set up", text: messageOf(error) } }),
  );
}

/** @param {Partial<Setup>} choice */
function choose(choice) {
  if (state.setting) {
    revise({ ...state.setting, setup: { ...state.setting.setup, ...choice } });
  }
}

/** Starts on the last game's players, who are likely to be still at the table. */
export function newGame() {
  const last = state.sheet?.setup;
  const setup = { game: last?.game || "avalon", players: last?.players ?? "", cards: null, me: "", role: "", shown: [], ends: "", setting: "" };
  revise({ setup, form: null, isNew: true });
}

/** @param {Setup} setup */
export function changeSetup(setup) {
  revise({ setup, form: null, isNew: false });
}

/** @param {Setting} setting */
function submit(setting) {
  const fileOf = async () => {
    const { file, problem } = await fillIn(setting);
    if (!file) {
      throw new Error(problem);
    }
    return file;
  };
  if (setting.isNew) {
    act("Not started", async () => show(await fileOf()));
    return;
  }
  actOnGame("Not changed", async (game) => {
    await change(game, (await fileOf()).text);
    update({ screen: "game", tab: "chances", setting: null });
  });
}

/**
 * @param {string} legend
 * @param {Option[]} options
 * @param {string[]} chosen
 * @param {(name: string) => void} pick
 */
function choices(legend, options, chosen, pick) {
  const chips = options.map(({ name, label }) => button(h("bdi", {}, label), () => pick(name), { pressed: chosen.includes(name) }));
  return h("fieldset", {}, h("legend", {}, legend), h("div.chips", {}, chips));
}

/** @param {Card[]} cards */
function deck(cards) {
  const counts = Object.fromEntries(cards.map(({ name, count }) => [name, count]));
  const rows = cards.map(({ name, count, evil, fixed }) => {
    const label = roleLabel(name);
    /** @param {number} step */
    const add = (step) => choose({ cards: { ...counts, [name]: count + step } });
    return h("li", { class: count === 0 && "absent" },
      h("span", {}, label, " ", h("small", {}, evil ? "evil" : "good")),
      fixed ? h("span", {}) : button("−", () => add(-1), { off: count === 0, "aria-label": `One ${label} fewer` }),
      h("output", { "aria-label": label }, String(count)),
      !fixed && button("+", () => add(1), { "aria-label": `One ${label} more` }));
  });
  return h("ul.deck", {}, rows);
}

/**
 * @param {Setup} setup
 * @param {Form} form
 */
function table({ me, role, shown, cards: counted, ends, setting }, { names = [], cards = [], shown: due }) {
  const players = names.map((name) => ({ name, label: name }));
  const dealt = cards.filter(({ count }) => count > 0);
  const roles = dealt.map(({ name }) => ({ name, label: roleLabel(name) }));
  const summary = dealt.map(({ name, count }) => (count > 1 ? `${count} × ` : "") + roleLabel(name)).join(", ");
  /** @param {string} name */
  const toggle = (name) => choose({ shown: shown.includes(name) ? shown.filter((other) => other !== name) : [...shown, name] });
  return [
    h("details", {},
      h("summary", {}, h("strong", {}, "Roles: "), summary),
      deck(cards),
      counted && cards.some(({ fixed }) => !fixed) && button("The usual roles", () => choose({ cards: null }))),
    choices("Who are you?", [{ name: "", label: "An onlooker" }, ...players], [me], (name) => choose({ me: name })),
    me && choices("Your role", roles, [role], (name) => choose({ role: name })),
    due > 0 && choices(`Whom were you shown? Pick ${due}.`, players.filter(({ name }) => name !== me), shown, toggle),
    ends && choices("When has evil won?", welcome.endings, [ends], (name) => choose({ ends: name })),
    choices("Weigh the clues by", welcome.methods, [setting], (name) => choose({ setting: name })),
    h("p.notes", {}, welcome.methods.find(({ name }) => name === setting)?.idea.text),
  ];
}

/** @param {Setting} setting */
export function setupForm(setting) {
  const { setup, form, isNew } = setting;
  const cancel = button("Cancel", () => update({ screen: isNew ? "start" : "game", setting: null, notice: null }));
  if (state.hidden) {
    return h("div", {}, h("p", {}, "The set-up tells your role, so it is hidden. Tap Show to go on."), cancel);
  }
  /** @param {Event} event */
  const oninput = (event) => choose({ players: valueOf(event) });
  return h("div.form", {},
    h("h2", {}, isNew ? "A new game" : "Set-up"),
    setup.game && choices("The game", welcome.games, [setup.game], (game) => choose({ game, cards: null })),
    h("label", {}, h("strong", {}, "The players "), h("small", {}, "in seat order: one a line, or with commas"),
      h("textarea", { rows: 5, value: setup.players, placeholder: "Ann, Bo, Cy, Di, Ed", spellcheck: false, autocapitalize: "words", autocomplete: "off", oninput })),
    notes(form?.renamed),
    h("div", { "aria-busy": form?.setup !== setup }, form?.cards ? table(setup, form) : []),
    h("div", { role: "status" }, form?.problem && callout("Not yet", form.problem)),
    h("div.chips", {}, cancel, button(isNew ? "Start" : "Apply", () => submit(setting), { class: "main", off: !form?.file || state.busy })));
}
