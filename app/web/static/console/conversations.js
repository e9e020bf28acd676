import { api } from "./api.js";
import { card, field, fill, h, heading, muted, select, tag, when } from "./dom.js";
import { messageView, storedTrace } from "./evidence.js";
import { fixIn } from "./fix.js";
import { dayFields, filterForm, paged } from "./paged.js";
import { eraseButton } from "./privacy.js";

const OUTCOMES = { answered: "Answered", unanswered: "Not answered", handed_off: "Handed off", other: "Other" };
const COLOURS = { answered: "good", unanswered: "high" };

const entry = (query) => (one) =>
  h("li", {}, h("a", { href: `#/conversations/${one.id}${query && `?${query}`}` },
    h("div", { class: "subject" }, one.opening),
    h("div", { class: "muted" }, tag(OUTCOMES[one.outcome].toLowerCase(), COLOURS[one.outcome]),
      one.channel !== "chat" && tag(one.channel), one.helpful !== null && tag(one.helpful ? "helpful" : "not helpful", one.helpful ? "good" : "urgent"),
      `${when(one.created_at)} · ${one.messages} ${one.messages === 1 ? "message" : "messages"}`)));

async function conversationView(root, id) {
  const back = h("a", { href: `#/conversations${location.hash.match(/\?.*/)?.[0] ?? ""}` }, "Back to the list");
  const found = await api(`conversations/${id}`).catch((error) => (error.status === 404 ? null : Promise.reject(error)));
  if (!found) return fill(root, heading("Conversation", "It has been erased, or never existed.", back));
  const { items: tickets } = await api(`conversations/${id}/tickets`);
  fill(root,
    heading(found.subject || "Conversation", found.emailed_to && `By email, with ${found.emailed_to}`, tickets.map((one) => h("a", { href: `#/inbox/${one.id}` }, `Ticket (${one.status})`)), back),
    card(null,
      h("div", { class: "transcript" }, found.messages.map((message, position) => {
        const view = messageView(message), fix = fixIn(found.messages, position);
        return fill(view, ...view.children, message.outcome && storedTrace(message.id), fix);
      })),
      eraseButton(id, () => conversationView(root, id))));
}

export async function conversations(root, [id]) {
  if (id) return conversationView(root, id);
  const results = h("div");
  const show = (query) => paged(results, `conversations?${query}`, (items) => h("ul", { class: "queue long" }, items.map(entry(query))), "No conversation matches.");
  const form = filterForm("Conversations", [
    h("label", { class: "wide" }, "Words, email or order number", h("input", { type: "search", name: "q", maxlength: 300 })),
    field("Outcome", select({ name: "outcome" }, { "": "Any", ...OUTCOMES })),
    field("Rating", select({ name: "rating" }, { "": "Any", helpful: "Helpful", not_helpful: "Not helpful" })),
    dayFields(),
  ], show);
  fill(root, heading("Conversations"), card(null, form, results));
  await show(form.query());
}
