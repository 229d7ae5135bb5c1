// Keeps the page on the device, by sw.js.

import { redraw } from "./state.js";

export const offline = {
  ready: false,
  /**
   * A later version of the page, which waits to take over.
   * @type {ServiceWorker | null}
   */
  next: null,
};

export async function keepOffline() {
  const workers = navigator.serviceWorker;
  if (!workers) {
    return; // Browsers have them only under HTTPS and on loopback.
  }
  let controlled = workers.controller !== null;
  const registration = await workers.register("sw.js").catch(() => workers.getRegistration().catch(() => undefined));
  const look = () => {
    offline.ready = workers.controller !== null;
    offline.next = offline.ready ? (registration?.waiting ?? null) : null;
    redraw();
  };
  const watch = () => registration?.installing?.addEventListener("statechange", look);
  registration?.addEventListener("updatefound", watch);
  workers.addEventListener("controllerchange", () => {
    if (controlled) {
      location.reload(); // Its workers would else be of another version than this script.
    }
    controlled = true;
    look();
  });
  watch();
  look();
}

export function upgrade() {
  offline.next?.postMessage("take over");
}
