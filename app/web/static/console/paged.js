// A list that grows by a page at a time, and the form that filters it.

import { api } from "./api.js";
import { button, fill, guarded, h, muted } from "./dom.js";

// `draw` gets every item so far.
export async function paged(root, path, draw, none) {
  const items = [], body = h("div"), mine = (root.asking = Symbol());
  let cursor = 0;
  async function load() {
    const page = await api(`${path}${path.includes("?") ? "&" : "?"}cursor=${cursor}`);
    if (root.asking !== mine) return;
    // What arrived meanwhile pushes the end of one page on to the next.
    items.push(...page.items.filter((item) => !item.id || !items.some((one) => one.id === item.id)));
    cursor = page.next;
    fill(body, items.length ? draw(items) : muted(none));
    more.hidden = cursor === null;
    if (!root.contains(body)) fill(root, body, more);
  }
  const more = button("Show more", load, { class: "more" });
  await load();
}

// The filters live in the address, so that Back, a reload and a link keep them.
export function filterForm(label, fields, show) {
  const form = h("form", { class: "filters", role: "search", "aria-label": label }, fields, h("button", { class: "primary" }, "Search"));
  const query = () => new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim())).toString();
  for (const [name, value] of new URLSearchParams(location.hash.split("?")[1])) if (form.elements[name]) form.elements[name].value = value;
  form.onsubmit = (event) => guarded(() => {
    history.replaceState(null, "", `${location.hash.split("?")[0]}${query() && `?${query()}`}`);
    return show(query());
  })(event);
  form.onchange = (event) => void (event.target.localName === "select" && form.requestSubmit());
  return Object.assign(form, { query });
}

export const dayFields = () => [["From", "since"], ["To", "until"]].map(([label, name]) =>
  h("label", {}, label, h("input", { type: "date", name, min: "2000-01-01", max: "2999-01-01" })));
