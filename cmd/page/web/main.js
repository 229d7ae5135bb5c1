// Loads the page, or says why it can't.

const status = /** @type {HTMLElement} */ (document.getElementById("loading"));
status.textContent = "Loading the solver…";
import("./app.js").catch((error) => {
  status.textContent = `The solver did not load: ${error}. The first visit needs a network, and a recent browser.`;
});
