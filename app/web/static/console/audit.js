import { card, field, fill, h, heading, select } from "./dom.js";
import { auditTable } from "./evidence.js";
import { dayFields, filterForm, paged } from "./paged.js";

const KINDS = {
  "": "Anything", ticket: "Tickets", draft: "Drafts", order: "Order look-ups", return: "Returns", cancellation: "Cancellations", address_change: "Address changes",
  document: "Documents and answers", escalation: "Escalation rules", pin: "Pinned sections", test: "Tests", setting: "Settings", key: "Staff",
  customer: "Customers' data", conversation: "Conversations",
};

export async function audit(root) {
  const results = h("div");
  const show = (query) => paged(results, `audit?${query}`, auditTable, "No entry matches.");
  const form = filterForm("Audit log", [
    field("What", select({ name: "action" }, KINDS)), field("Who", h("input", { name: "actor" })), field("Order", h("input", { name: "order_number" })), dayFields(),
  ], show);
  fill(root, heading("Audit log"), card(null, form, results));
  await show(form.query());
}
