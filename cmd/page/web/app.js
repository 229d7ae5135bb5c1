// Draws the page whenever its state changes, and opens the game that it was left on.

import { act, hide, show, synchronise } from "./actions.js";
import { patch } from "./dom.js";
import { followLink } from "./files.js";
import { keepOffline } from "./offline.js";
import { onRedraw, state, update, welcome } from "./state.js";
import * as store from "./store.js";
import { frame, wide } from "./views/frame.js";

/** Reports whether a menu or a form is open, which the browser's Back should close. */
function isAway() {
  return state.screen === "setup" || (state.game !== null && (state.screen === "start" || state.tab === "game"));
}

function goBack() {
  if (isAway() && !history.state && !location.hash) {
    update({ screen: state.game ? "game" : "start", tab: "chances", setting: null, notice: null });
  }
}

/** Draws the page. If that takes away what had the focus, the focus goes to the nearest thing that lasts. */
function draw() {
  const focused = document.activeElement;
  const heir = focused?.closest(".dock") ? "#prompt" : "main";
  document.body.className = state.screen;
  patch(document.body, frame());
  if (isAway() && !history.state) {
    history.pushState("away", "");
  }
  if (focused && !focused.isConnected) {
    /** @type {HTMLElement | null} */ (document.querySelector(heir))?.focus({ preventScroll: true });
  }
}

document.documentElement.style.setProperty("--evil", welcome.evil);
const last = store.current();
if (last) {
  state.screen = "game";
  state.game = last;
  state.stored = last.changed;
}
onRedraw(draw);
wide.addEventListener("change", draw);
window.addEventListener("storage", synchronise);
window.addEventListener("pageshow", (event) => event.persisted && synchronise());
window.addEventListener("popstate", goBack);
window.addEventListener("hashchange", followLink);
window.addEventListener("keydown", (event) => event.key === "Escape" && state.screen !== "start" && hide(true));

act("The last game was not opened", async () => {
  if (last) {
    await show(last.file, last).finally(() => state.sheet || update({ screen: "start", game: null }));
  }
});
followLink();
void keepOffline();
