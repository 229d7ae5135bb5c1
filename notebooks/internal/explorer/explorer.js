// A custom element starts itself whenever it enters a page, so a rerun or a reload needs nothing more.
// Names and chat only ever become text nodes. data.go describes the data.
if (customElements.get("csp4sdg-explorer")) return;

const colours = ["#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#332288", "#882255", "#000000"];

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const playersAfter = (game, round) => round ? game.rounds[round - 1].players : game.players;

function heatMap(game, belief, round) {
  const columns = [...game.roles, "evil"];
  const cell = (seat, j) => {
    const n = belief[seat * columns.length + j], share = Math.max(n, 0) / 1000, side = j == game.roles.length;
    return html("td", {
      class: !side && game.truth?.[seat] == columns[j] ? "true" : "",
      style: `background: rgb(${side ? "179 38 14" : "8 69 148"} / ${0.04 + 0.96 * share}); color: ${share > 0.6 ? "#fff" : "#111"}`,
    }, n < 0 ? "0" : n == 0 ? "<0.001" : share.toFixed(3));
  };
  return html("table", {},
    html("tr", {}, html("th", {}), ...columns.map(name => html("th", {scope: "col"}, name))),
    ...playersAfter(game, round).map((player, seat) => html("tr", {}, html("th", {scope: "row"}, player), ...columns.map((_, j) => cell(seat, j)))));
}

function timeline(game, beliefs, round) {
  const x = t => 34 + 420 * t / Math.max(1, beliefs.length - 1), y = share => 160 - 150 * share;
  const evil = (belief, seat) => Math.max(0, belief[(seat + 1) * (game.roles.length + 1) - 1]) / 1000;
  const pen = seat => ({stroke: colours[seat % colours.length], "stroke-width": 2, fill: "none",
    "stroke-dasharray": ["none", "7 3", "2 3", "9 3 2 3"][seat % 4]});
  const chart = svg("svg", {viewBox: "0 0 480 195", role: "img", "aria-label": "Each player's probability of evil, by round"},
    ...[0, 0.5, 1].flatMap(share => [
      svg("path", {d: `M34 ${y(share)}H454`, stroke: "#ddd"}), svg("text", {x: 28, y: y(share) + 4, "text-anchor": "end"}, share)]),
    ...beliefs.map((_, t) => svg("text", {x: x(t), y: 176, "text-anchor": "middle"}, t)),
    svg("text", {x: 244, y: 191, "text-anchor": "middle"}, "round"),
    svg("path", {d: `M${x(round)} 4V164`, stroke: "#ccc", "stroke-width": 6}),
    ...playersAfter(game, round).map((player, seat) => svg("g", {}, svg("title", {}, player),
      svg("polyline", {...pen(seat), points: beliefs.map((belief, t) => `${x(t)},${y(evil(belief, seat))}`).join(" ")}),
      svg("circle", {cx: x(round), cy: y(evil(beliefs[round], seat)), r: 3, fill: pen(seat).stroke}))));
  const legend = html("p", {}, ...playersAfter(game, round).map((player, seat) => html("label", {style: "margin-right: 1em"},
    svg("svg", {viewBox: "0 0 24 6", style: "width: 24px"}, svg("path", {...pen(seat), d: "M0 3H24"})), player)));
  return [chart, legend];
}

function happenings(game, view, round) {
  if (round == 0) return [html("h4", {}, "Before play"), html("p", {}, "Nothing has happened yet.")];
  const r = game.rounds[round - 1], events = [...r.private[view.seat] ?? [], ...r.events ?? []];
  const chat = (r.chat ?? []).flatMap(m => [
    ...m.speaker ? [html("p", {}, html("b", {}, m.speaker + ": "), m.text)] : [],
    ...(m.statements ?? []).map(text => html("p", {class: "statement"}, text))]);
  return [
    html("h4", {}, `Events of round ${round}`), ...(events.length ? events : ["None."]).map(text => html("p", {}, text)),
    html("h4", {}, "Chat, and the statements that count"), ...chat.length ? chat : [html("p", {}, "None.")]];
}

function start(root, data) {
  const form = root.querySelector("form"), controls = form.elements, part = id => root.getElementById(id);
  const offer = (menu, names, chosen) => menu.replaceChildren(...names.map((name, i) => new Option(name, i, false, i == chosen)));
  const label = (slider, text) => slider.ariaValueText = slider.nextElementSibling.value = text;

  function openGame() {
    const game = data.games[controls.game.value];
    offer(controls.view, game.views.map(view => view.name), game.view);
    controls.round.max = game.rounds.length;
    controls.round.value = game.round;
  }

  function draw() {
    const game = data.games[controls.game.value], view = game.views[controls.view.value];
    const answer = view.answers[controls.method.value], round = +controls.round.value;
    let stop = 0, title = `${game.name}: view ${view.name}, ${data.methods[controls.method.value]}`;
    for (const [name, symbol] of [["lambda", "λ"], ["wA", "wA"]]) {
      const slider = controls[name], text = data[name].stops[slider.value];
      slider.disabled = !answer[name];
      label(slider, answer[name] ? text : "–");
      if (answer[name]) {
        stop = stop * data[name].stops.length + +slider.value;
        title += `, ${symbol} = ${text}`;
      }
    }
    label(controls.round, round);
    part("title").textContent = title;
    part("stamp").textContent = game.simulated ? "SIMULATED" : "";
    part("happened").replaceChildren(...happenings(game, view, round));
    part("note").textContent = [game.note, game.truth?.some(role => role) && "Frames mark the recorded roles.", title.endsWith("wA = ∞") &&
      "At wA = ∞ only the worlds that meet most assertions count. That is not quite hard: rival claims share the belief, where hard ones would leave no world.",
    ].filter(text => text).join(" ");
    if (answer.error) return part("beliefs").replaceChildren(html("p", {id: "error"}, answer.error));
    const beliefs = answer.beliefs[stop].map(i => game.beliefs[i]);
    part("beliefs").replaceChildren(
      html("h4", {}, `${round ? "After round " + round : "Before play"}, ${answer.worlds[round]}`), heatMap(game, beliefs[round], round),
      html("h4", {}, "Who looks evil"), ...timeline(game, beliefs, round));
  }

  offer(controls.game, data.games.map(game => game.name), 0);
  offer(controls.method, data.methods, data.games[0].method);
  for (const name of ["lambda", "wA"]) Object.assign(controls[name], {max: data[name].stops.length - 1, value: data[name].start});
  form.addEventListener("input", event => {
    if (event.target == controls.game) openGame();
    draw();
  });
  openGame();
  draw();
}

customElements.define("csp4sdg-explorer", class extends HTMLElement {
  async connectedCallback() {
    const bytes = Uint8Array.from(atob(this.dataset.games), letter => letter.charCodeAt(0));
    const data = await new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
    if (this.shadowRoot) return; // it was only moved
    this.attachShadow({mode: "open"}).innerHTML = layout; // which hides the fallback
    start(this.shadowRoot, data);
  }
});
