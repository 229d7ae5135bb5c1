// The first screen, and the menu of a game: where games come from, and where they go.

import { act, discard, show } from "../actions.js";
import { h } from "../dom.js";
import { makeLink, openFile, saveFile } from "../files.js";
import { offline } from "../offline.js";
import { state, update, welcome } from "../state.js";
import * as store from "../store.js";
import { button, notes } from "./parts.js";
import { changeSetup, newGame } from "./setup.js";

/** @import {GameFile, Sheet} from "../types.js" */
/** @import {Saved} from "../store.js" */

/**
 * @param {string} title
 * @param {string} about
 * @param {() => void} action
 */
function item(title, about, action) {
  return button([h("strong", {}, title), h("small", {}, about)], action, { class: "item" });
}

function opener() {
  /** @param {Event} event */
  const onchange = (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const file = input.files?.[0];
    if (file) {
      openFile(file);
    }
    input.value = ""; // so that the same file can be chosen again
  };
  return h("label.item", {}, h("strong", {}, "Open a file"), h("small", {}, "A game in YAML or JSON."), h("input.unseen", { type: "file", onchange }));
}

/** @param {Saved} game */
function saved(game) {
  const when = new Date(game.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const ask = () => confirm(`Delete “${game.title}” from this device?`) && discard(game);
  return h("li", {},
    item(game.title, `${when}, ${game.file.name}`, () => act("Not opened", () => show(game.file, game))),
    button("Delete", ask, { "aria-label": `Delete ${game.title}, of ${when}` }));
}

function privacy() {
  const network = offline.ready ? "The page now works with no network." : "The page is not kept for use with no network: that takes HTTPS, and a moment.";
  return notes(["Games stay on this device, and nothing is sent to a server. " + network]);
}

export function start() {
  const games = store.list();
  return h("div.menu", {},
    h("p.lead", {}, "Who is Merlin? Who are the wolves? Tap in a game of Avalon, The Resistance, Mafia or Werewolf as it is played, and see who is likely to be who, why, and what to do next."),
    state.game && item("Back to the game", state.game.title, () => update({ screen: "game", tab: "chances", notice: null })),
    button("New game", newGame, { class: "main" }),
    h("h2", {}, "Or join an example"),
    h("div.menu", {}, welcome.examples.map(({ title, about, file }) => item(title, about, () => act("Not opened", () => show(file))))),
    h("h2", {}, "Your games"),
    opener(),
    h("ul.saved", {}, games.map(saved)),
    privacy());
}

function sharing() {
  const { url, secrets, copied } = state.link;
  const onchange = () => update({ link: { url: "", secrets: !secrets, copied: false } });
  /** @param {Event} event */
  const onfocus = (event) => /** @type {HTMLInputElement} */ (event.target).select();
  return [
    item("Make a link", secrets ? "It will hold the whole file, and so tell your role." : "It will hold only what the whole table knows.", makeLink),
    !state.hidden && h("label.check", {}, h("input", { type: "checkbox", checked: secrets, onchange }), "With my role, private results and notes"),
    url && h("input", { readonly: "", value: url, "aria-label": "The link", onfocus }),
    h("p.notes", { role: "status" }, url && (copied ? "The link is copied." : "Copy the link from the box.")),
  ];
}

/**
 * @param {Sheet} sheet
 * @param {GameFile} file
 */
export function gameMenu(sheet, file) {
  return h("div.menu", {},
    h("h2", {}, sheet.title),
    state.hidden ? h("p.notes", {}, "Tap Show to change the set-up.") : item("Set-up", "The players, the roles, who you are, and the method.", () => changeSetup(sheet.setup)),
    item("Save as a file", `${file.name}, with all that is private, for the command and the notebooks.`, () => saveFile(file)),
    sharing(),
    h("h2", {}, "Another game"),
    item("New game", "This one stays on the device.", newGame),
    opener(),
    item("Examples and your games", "The first screen.", () => update({ screen: "start", notice: null })),
    privacy());
}
