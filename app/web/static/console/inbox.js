import { api, session } from "./api.js";
import { checklist } from "./checklist.js";
import { ago, button, fill, guarded, h, muted, plain, tag } from "./dom.js";
import { draftView } from "./draft.js";
import { queue } from "./queue.js";
import { ticketView } from "./ticket.js";

const PAGE = 50;
let filter = "open", pages = 1;

export async function inbox(root, [first, second], signal) {
  const list = h("ul", { class: "queue" });
  const picker = h("select", { "aria-label": "Which tickets", onchange: guarded(() => ((filter = picker.value), showList())) },
    Object.entries({ open: "Open", mine: "Mine", resolved: "Resolved" }).map(([value, label]) => h("option", { value, selected: value === filter }, label)));
  const more = button("Show more", () => (pages++, showList()), { class: "more", hidden: true });
  const detail = h("div", { class: "detail" }, muted("Choose a ticket or a draft."));
  fill(root, h("section", { class: "card" }, h("div", { class: "bar" }, h("h1", {}, "Inbox"), picker), list, more), detail);
  root.classList.toggle("chosen", !!first);

  const entry = (href, tags, text, note) =>
    h("li", {}, h("a", { href, "aria-current": location.hash === href && "true" },
      h("div", {}, tags), h("div", { class: "subject" }, text || "No text"), h("div", { class: "muted" }, note)));
  const ticketEntry = (ticket) =>
    entry(`#/inbox/${ticket.id}`, [ticket.priority !== "normal" && tag(ticket.priority, ticket.priority), tag(ticket.label ?? plain(ticket.reason)), ticket.channel !== "chat" && tag(ticket.channel)], ticket.subject,
      [ticket.resolved_at ? `resolved ${ago(ticket.resolved_at)}` : ticket.waiting_since ? `asked ${ago(ticket.waiting_since)}` : "replied",
        ticket.claimed_by].filter(Boolean).join(" · "));
  const draftEntry = (draft) => entry(`#/inbox/draft/${draft.id}`, [tag("draft", "good"), tag(draft.topic)], draft.question, ago(draft.created_at));

  async function resolved() {
    const loaded = await Promise.all(Array.from({ length: pages }, (_, page) => api(`tickets?status=resolved&cursor=${page * PAGE}`)));
    more.hidden = !loaded.at(-1).next;
    return loaded.flatMap((page) => page.items);
  }

  async function showList() {
    const entries = filter === "resolved" ? (await resolved()).map(ticketEntry)
      : filter === "mine" ? queue.tickets.filter((ticket) => ticket.claimed_by === session.staff).map(ticketEntry)
      : [...queue.tickets.map(ticketEntry), ...queue.drafts.map(draftEntry)];
    more.hidden ||= filter !== "resolved";
    const fresh = h("ul", {}, entries.length ? entries : h("li", {}, muted(queue.isLoaded ? "Nothing here." : "Loading…")));
    if (fresh.innerHTML === list.innerHTML) return;
    const focused = list.contains(document.activeElement) && document.activeElement.hash;
    fill(list, [...fresh.children]);
    [...list.querySelectorAll("a")].find((link) => link.hash === focused)?.focus();
  }

  queue.addEventListener("change", guarded(showList), { signal });
  await showList();
  if (first === "draft") await draftView(detail, second, signal);
  else if (first) await ticketView(detail, first, signal);
  else await checklist(detail);
}
