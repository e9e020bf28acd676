import { everything, may } from "./api.js";
import { documentView, statusesOf, statusTags, uploadForm } from "./document.js";
import { button, card, fill, guarded, h, muted } from "./dom.js";
import { editPage } from "./page-editor.js";
import { sourcesCard } from "./sources.js";

const POLL_MS = 3000;
const SHOWN = 300;
const KINDS = { "": "All", in_force: "In force", expiring: "Expiring", scheduled: "Scheduled", expired: "Expired", staff: "Staff", failed: "Failed", warning: "With warnings", deleted: "Deleted" };
let kind = "", words = "";

export async function documents(root, [name], signal) {
  const list = h("ul", { class: "queue" }), detail = h("div", { class: "stack" });
  const picker = h("select", { "aria-label": "Status", onchange: guarded(() => ((kind = picker.value), refresh())) },
    Object.entries(KINDS).map(([value, label]) => h("option", { value, selected: value === kind }, label)));
  const search = h("input", { type: "search", class: "filter", value: words, "aria-label": "Find a document", placeholder: "Find a document", oninput: () => ((words = search.value), show()) });
  let all = [];

  function show() {
    const matches = (one) => (!kind || statusesOf(one).includes(kind)) && `${one.name} ${one.title}`.toLowerCase().includes(words.toLowerCase());
    const found = all.filter(matches).sort((a, b) => (b.status === "failed") - (a.status === "failed"));
    const fresh = h("ul", {}, found.slice(0, SHOWN).map((one) =>
      h("li", {}, h("a", { href: `#/documents/${encodeURIComponent(one.name)}`, "aria-current": encodeURIComponent(one.name) === name && "true" },
        h("div", { class: "subject" }, one.title ?? one.name), h("div", { class: "muted" }, statusTags(one), one.name)))),
    !found.length && h("li", {}, muted("Nothing here.")), found.length > SHOWN && h("li", {}, muted(`${found.length - SHOWN} more. Type to find one.`)));
    if (fresh.innerHTML !== list.innerHTML) fill(list, [...fresh.children]);
  }

  async function refresh() {
    all = await everything(`documents?deleted=${kind === "deleted"}`);
    show();
  }

  fill(root,
    h("section", { class: "card" }, h("div", { class: "bar" }, h("h1", {}, "Documents"), name && may("editor") && h("a", { href: "#/documents" }, "Upload or import"), picker), search, list),
    detail);
  const timer = setInterval(() => document.hidden || refresh().catch(() => {}), POLL_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  await refresh();
  if (name) await documentView(detail, name, refresh);
  else if (!may("editor")) fill(detail, muted("Choose a document."));
  else fill(detail, await sourcesCard(signal), card("Upload documents", uploadForm(refresh)),
    card(null, button("Write a page", () => editPage(null, (saved) => (location.hash = `#/documents/${encodeURIComponent(saved.name)}`)))));
}
