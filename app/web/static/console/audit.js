import { api } from "./api.js";
import { card, fill, h, muted } from "./dom.js";
import { auditTable } from "./evidence.js";

export async function audit(root) {
  const { items } = await api("audit?limit=200");
  fill(root,
    h("div", { class: "bar" }, h("div", {}, h("h1", {}, "Audit log"), muted("The latest 200 entries. The API has them all."))),
    card(null, items.length ? auditTable(items) : muted("Nothing yet.")));
}
