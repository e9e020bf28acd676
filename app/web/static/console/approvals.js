import { api, may } from "./api.js";
import { ago, arrange, button, card, fill, h, holdBack, muted, plain, tag } from "./dom.js";
import { auditTable, lazily, messageView } from "./evidence.js";
import { queue, refreshQueue } from "./queue.js";
import { forgetTyped, kept } from "./typed.js";

const VERDICTS = { allow: ["The policy allows it", "good"], review: ["Yours to judge", "high"] };
const COLOURS = { completed: "good", approved: "high", failed: "urgent" };
const statusTag = (status) => tag(status === "cancelled" ? "withdrawn" : status, COLOURS[status]);

function factsOf({ kind, request }) {
  const customer = [request.email, request.is_member && "a member", request.is_verified ? "signed in or sent a code" : "gave the number and this address"].filter(Boolean).join(", ");
  if (kind === "return") {
    return [`Return ${request.quantity} × ${request.name}`,
      { Order: `${request.order_number} (${request.sku})`, Customer: customer, Delivered: request.delivered_on ?? "Not known", "The customer says": request.condition }];
  }
  const facts = { Order: `${request.order_number}: ${request.contents}`, Customer: customer, "Status when asked": plain(request.order_status) };
  if (kind === "cancellation") return [`Cancel order ${request.order_number}`, facts];
  const { street, postcode, town, region, country } = request.address;
  return [`Change the address of order ${request.order_number}`, { ...facts, Street: street, Postcode: postcode, Town: town, Region: region, Country: country ?? "As before" }];
}

function approvalView(approval) {
  const { id, kind, request, status } = approval;
  const note = kept(`approval ${id}`, h("input", { maxlength: 1000 })), typed = () => note.value.trim() || null;
  const act = (action, body) => api(`approvals/${id}/${action}`, body).then(() => forgetTyped(`approval ${id}`)).finally(refreshQueue);
  const outcome = [
    approval.decided_by && `Decided by ${approval.decided_by}, ${ago(approval.decided_at)}.`,
    approval.note && `${status === "rejected" ? "Reason" : "Note"}: “${approval.note}”`,
    kind === "return" && approval.reference && `Reference ${approval.reference}.`,
    status === "cancelled" && "It was withdrawn.",
    status === "pending" && kind !== "return" && "The order is checked again when you approve.",
    status === "pending" && kind === "cancellation" && "A cancellation cannot be undone.",
    approval.failure && `${status === "approved" ? "It will be tried again" : "A ticket was opened"}: ${approval.failure}.`,
  ].filter(Boolean).join(" ");
  if (!request) return card(null, statusTag(status), muted(`Its conversation has been erased. ${outcome}`));
  const [title, facts] = factsOf(approval);
  return card(null,
    h("div", { class: "bar" }, h("h2", {}, title), h("span", { class: "muted" }, statusTag(status), ago(approval.created_at))),
    h("dl", {}, Object.entries(facts).filter(([, value]) => value).map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)])),
    h("p", {}, tag(...VERDICTS[request.verdict]), request.rule ? `Rule: ${request.rule}` : "No rule decided."),
    request.sentence && h("blockquote", {}, request.sentence),
    lazily("The conversation", async () => (await api(`conversations/${approval.conversation_id}`)).messages.map(messageView)),
    may("admin") && lazily("Audit log", async () => auditTable((await api(`audit?order_number=${encodeURIComponent(request.order_number)}`)).items)),
    outcome && h("p", {}, outcome),
    approval.left_to_staff && ["pending", "completed"].includes(status) && h("p", { class: "warning" }, approval.left_to_staff),
    status === "pending" && h("div", { class: "actions" },
      button("Approve", () => act("approve", { note: typed() }), { class: "primary" }),
      button("Reject", () => act("reject", { reason: typed() })), h("label", {}, "Reason or note, for the customer", note)));
}

export async function approvals(root, _, signal) {
  const open = h("div", { class: "stack" }), decided = h("div", { class: "stack" }), views = new Map();
  let shown;
  // A card keeps its node while it is unchanged, and with it a half-written reason.
  const viewOf = (approval, key = JSON.stringify(approval)) => views.get(key) ?? views.set(key, approvalView(approval)).get(key);

  async function show() {
    if (shown === (shown = JSON.stringify([queue.isLoaded, queue.approvals]))) return;
    const before = [...open.children], cards = queue.approvals.map((one) => viewOf(one));
    arrange(open, cards.length ? cards : [card(null, muted("Nothing is waiting."))]);
    // Cards move up when one is decided, by a colleague too.
    const moved = cards.filter((one, position) => before[position]?.querySelector("button") && before[position] !== one);
    holdBack(moved.flatMap((one) => [...one.querySelectorAll("button")]));
    const { items } = await api("approvals?status=decided&limit=20");
    fill(decided, items.length > 0 && h("h2", {}, "Lately decided"), items.map((one) => viewOf(one)));
  }

  fill(root, h("div", { class: "bar" }, h("div", {}, h("h1", {}, "Approvals"), muted("Nothing reaches the order system until you approve it, or a rule of yours does."))), h("div", { class: "stack" }, open, decided));
  queue.addEventListener("change", () => show().catch(() => (shown = null)), { signal });
  await show();
}
