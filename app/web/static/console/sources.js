// The help sites that are imported: adding one, its progress, and what was left out.

import { api, request } from "./api.js";
import { ago, button, card, fill, guarded, h, muted, tag } from "./dom.js";

const POLL_MS = 1000;
const COLOURS = { ready: "good", failed: "urgent" };
const pathsIn = (field) => field.value.split(/\r?\n/).filter((line) => line.trim());
const pathsField = (paths = []) => h("textarea", { rows: 2, placeholder: "/blog" }, paths.join("\n"));
const count = (number, noun) => `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;

function state(source) {
  const served = `${count(source.documents, "page")} served`;
  if (source.status !== "syncing") return [muted(`${served}. Last tried ${ago(source.synced_at)}.`), source.problem && h("p", { class: "error" }, `${source.documents ? "Nothing was changed" : "It could not be read"}: ${source.problem}.`)];
  return [
    h("progress", { "aria-label": "Pages read", ...(source.pages_read > 0 && { value: source.pages_read, max: source.pages_found }) }),
    muted(source.pages_read ? `${source.pages_read} of ${count(source.pages_found, "page")} read; ${served}.` : "Looking for its pages…"),
  ];
}

// Its fields are built once, so that polling does not wipe what is being typed.
function sourceView(first, refresh) {
  const path = `sources/${first.id}`, heading = h("div", { class: "subject" }), status = h("div", { role: "status" });
  const paths = pathsField(first.exclude), leftOut = h("ul", { class: "history" });
  const then = (action) => async () => { await action(); await refresh(); };
  const accept = button("Those pages are meant to be gone", then(() => api(`${path}/sync?may_shrink=true`, {})));
  const details = h("details", { ontoggle: () => showLeftOut() }, h("summary", {}, "Pages left out, and paths to leave out"), leftOut,
    h("form", { onsubmit: guarded(then(() => request(path, { exclude: pathsIn(paths) }, { method: "PATCH" }))) },
      h("label", {}, "Paths to leave out, one a line", paths), h("button", {}, "Save and sync")));
  let shown, saved = paths.value;

  async function showLeftOut() {
    if (!details.open) return;
    const { left_out: pages } = await api(path);
    fill(leftOut, pages.map((page) => h("li", {}, page.url, muted(`${page.name ? "Served as it was, since " : "Left out, since "}${page.note}.`))), !pages.length && h("li", {}, muted("None.")));
  }

  function update(source) {
    const now = JSON.stringify([source, source.synced_at && ago(source.synced_at)]);
    if (now === shown) return;
    shown = now;
    if (saved !== (saved = source.exclude.join("\n"))) paths.value = saved;
    fill(heading, tag(source.status, COLOURS[source.status]), source.url);
    fill(status, state(source));
    accept.hidden = !source.has_shrunk || source.status !== "failed";
    if (source.status !== "syncing") showLeftOut().catch(() => {});
  }

  const remove = () => confirm(`Stop serving every page of ${first.url}?`) && request(path, undefined, { method: "DELETE" });
  const actions = h("div", { class: "actions" }, accept, button("Sync now", then(() => api(`${path}/sync`, {}))), button("Remove", then(remove)));
  return { node: h("li", {}, h("div", { class: "bar" }, heading, actions), status, details), update };
}

export async function sourcesCard(signal) {
  const address = h("input", { type: "text", inputmode: "url", required: true, placeholder: "https://help.example.com", autocapitalize: "off" });
  const paths = pathsField(), list = h("ul", { class: "history sources" }), views = new Map();
  let isSyncing = false, ticks = 0;

  async function refresh() {
    const { items } = await api("sources");
    isSyncing = items.some((source) => source.status === "syncing");
    for (const [id, view] of views) if (!items.some((source) => source.id === id) && views.delete(id)) view.node.remove();
    for (const source of items) {
      if (!views.has(source.id)) list.append(views.set(source.id, sourceView(source, refresh)).get(source.id).node);
      views.get(source.id).update(source);
    }
  }

  async function add() {
    await api("sources", { url: address.value, ...(pathsIn(paths).length > 0 && { exclude: pathsIn(paths) }) });
    form.reset();
    await refresh();
  }

  const form = h("form", { onsubmit: guarded(add) },
    h("label", {}, "The address of your help pages, or their sitemap", address),
    h("details", {}, h("summary", {}, "Leave some out"), h("label", {}, "Paths, one a line", paths)),
    h("button", { class: "primary" }, "Import"));
  const timer = setInterval(() => document.hidden || (!isSyncing && ++ticks % 10) || refresh().catch(() => {}), POLL_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  await refresh();
  return card("Import a help site", muted("Its pages answer customers beside the documents here, and are kept in sync."), form, list);
}
