// Builds the page. Strings become text nodes, so nothing that anybody wrote becomes markup.

const SVG_TAGS = new Set(["svg", "g", "rect", "line", "text", "title", "circle", "polyline"]);

export function h(tag, attributes = {}, ...children) {
  const node = SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return node;
}

export function toast(content, kind = "error") {
  const note = h("p", { class: `toast ${kind}` }, content);
  // Nothing outside an open dialog can be seen or heard.
  (document.querySelector("dialog[open] .toasts") ?? document.getElementById("toasts")).append(note);
  setTimeout(() => note.remove(), 10000);
}

// Runs one at a time, so that a double click does nothing twice, and shows why it failed.
export function guarded(action) {
  let isBusy = false;
  return async (event) => {
    event?.preventDefault();
    if (isBusy) return;
    isBusy = true;
    for (const old of document.querySelectorAll(".toast.error")) event?.type === "submit" && old.remove();
    try {
      await action();
    } catch (error) {
      toast(error.message);
    } finally {
      isBusy = false;
    }
  };
}

export const button = (label, action, attributes) => h("button", { type: "button", onclick: guarded(action), ...attributes }, label);
// For buttons that have just come under the pointer without being asked for.
export function holdBack(buttons) {
  for (const one of buttons) one.disabled = true;
  setTimeout(() => buttons.forEach((one) => (one.disabled = false)), 800);
}

export const card = (title, ...children) => h("section", { class: "card" }, title && h("h2", {}, title), children);
export const muted = (...text) => h("p", { class: "muted" }, text);
export const tag = (text, kind = "") => h("span", { class: `tag ${kind}` }, text);
export const plain = (name) => name.replaceAll("_", " ");
export const percent = (part, whole = 1) => (whole ? `${Math.round((100 * part) / whole)}%` : "–");

export function table(caption, headings, rows) {
  return h("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": caption },
    h("table", {},
      h("thead", {}, h("tr", {}, headings.map((text) => h("th", { scope: "col" }, text)))),
      h("tbody", {}, rows.map((row) => h("tr", {}, row.map((cell, column) => h("td", { "data-label": headings[column] }, cell)))))));
}

export function ago(moment) {
  const minutes = Math.max(0, Math.floor((Date.now() - new Date(moment)) / 60000));
  if (minutes < 60) return minutes ? `${minutes} min ago` : "just now";
  return minutes < 2880 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / 1440)} days ago`;
}

export function periodPicker(show) {
  const picker = h("select", { onchange: guarded(() => show(picker.value)) },
    [7, 30, 90, 365].map((days) => h("option", { value: days, selected: days === 30 }, `Last ${days} days`)));
  return picker;
}

export const field = (label, control, hint) => [h("label", {}, label, control), hint && h("p", { class: "muted hint" }, hint)];
export const select = (attributes, labels, chosen) =>
  h("select", attributes, Object.entries(labels).map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
export const linesOf = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);
export const when = (moment) => new Date(moment).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
export const heading = (title, note, ...actions) =>
  h("div", { class: "bar" }, h("div", {}, h("h1", {}, title), note && muted(note)), h("div", { class: "actions" }, actions));

// Puts `nodes` in place without moving those that stay, since a node that moves loses the focus.
export function arrange(parent, nodes) {
  for (const child of [...parent.children]) if (!nodes.includes(child)) child.remove();
  nodes.forEach((node, position) => parent.children[position] === node || parent.insertBefore(node, parent.children[position] ?? null));
}

export function dialog(title, ...children) {
  // What opened it may have been drawn anew meanwhile.
  const opener = document.activeElement, place = opener.closest("[data-id]")?.dataset.id;
  const onclose = () => (box.remove(), opener.isConnected || (document.querySelector(`[data-id="${place}"] button`) ?? document.getElementById("view")).focus());
  const box = h("dialog", { "aria-label": title, onclose },
    h("div", { class: "bar" }, h("h2", {}, title), button("Close", () => box.close())), children, h("div", { class: "toasts", role: "alert" }));
  document.body.append(box);
  box.showModal();
  return box;
}
