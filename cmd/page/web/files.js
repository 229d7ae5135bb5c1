// Games come and go as files and links.

import { act, actOnGame, show } from "./actions.js";
import { clerk, state, update, welcome } from "./state.js";

/** @import {GameFile} from "./types.js" */

/** @param {File} file */
export function openFile(file) {
  act("Not opened", async () => {
    // One byte too many is enough for the library to refuse it.
    const data = await base64(file.slice(0, welcome.maxBytes + 1));
    await show(await clerk.ask("open", { file: { name: file.name, text: "" }, data }));
  });
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** @param {GameFile} file */
export function saveFile(file) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([file.text], { type: "application/octet-stream" }));
  anchor.download = file.name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/** Opens the game in the page's address, if it has one, and takes it out of there so that a reload does not go back to it. */
export function followLink() {
  const link = location.hash.slice(1);
  if (link) {
    history.replaceState(null, "", location.pathname + location.search);
    act("The link was not opened", async () => show(await clerk.ask("follow", { link })));
  }
}

export function makeLink() {
  const { secrets } = state.link;
  actOnGame("No link was made", async ({ file }) => {
    const fragment = await clerk.ask("share", { file, hidden: !secrets });
    if (secrets !== state.link.secrets) {
      return;
    }
    const url = `${location.origin}${location.pathname}#${fragment}`;
    update({ link: { url, secrets, copied: false } });
    // There is no clipboard under plain HTTP, or without leave. The link is on the screen all the same.
    navigator.clipboard?.writeText(url).then(
      () => url === state.link.url && update({ link: { url, secrets, copied: true } }),
      () => {},
    );
  });
}
