import { api, session } from "./api.js";
import { button, card, fill, guarded, h, muted, plain, tag } from "./dom.js";
import { chance, laidOut, messageView, passageView, sources } from "./evidence.js";
import { eraseButton } from "./privacy.js";
import { queue, refreshQueue } from "./queue.js";

// Half-written replies survive a look at another ticket.
const unsent = new Map();

export async function ticketView(root, id, signal) {
  const heading = h("div", { class: "bar" });
  const transcript = h("div", { class: "transcript", role: "log", tabindex: 0, "aria-label": "Transcript" });
  const text = h("textarea", { rows: 3, maxlength: 4000, required: true, oninput: () => unsent.set(id, text.value) }, unsent.get(id));
  const controls = h("fieldset", {}, h("label", {}, "Reply to the customer", text), h("button", { class: "primary" }, "Send reply"));
  const form = h("form", { onsubmit: guarded(send) }, controls);
  const suggestion = h("div"), staffOnly = h("div"), tried = h("div"), erasing = h("div");
  text.onkeydown = (event) => void (event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit());
  let shownState, shownMessages = 0, suggestedAfter, latest = 0, cited = [], attempt;

  async function act(action, body, headers) {
    try {
      await api(`tickets/${id}/${action}`, { staff: session.staff, ...body }, headers);
    } finally {
      refreshQueue().catch(() => {});
    }
  }

  async function send() {
    const message = text.value;
    // The same words under the same key, so that trying again after a lost response sends them once.
    if (attempt?.message !== message) attempt = { message, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
    const citations = cited.filter((citation) => message.includes(`[${citation.number}]`));
    await act("reply", { message, citations }, { "Idempotency-Key": attempt.key });
    attempt = null;
    cited = [];
    if (text.value.startsWith(message)) text.value = text.value.slice(message.length).trimStart();
    unsent.set(id, text.value);
  }

  function showHeading(ticket) {
    const isOpen = ticket.status === "open";
    const isMine = ticket.claimed_by?.toLowerCase() === session.staff.toLowerCase(), isAnothers = !!ticket.claimed_by && !isMine;
    controls.disabled = !isOpen || isAnothers;
    const state = !isOpen ? "Resolved" : ticket.with_staff ? "The assistant is silent" : "The assistant answers until you reply";
    fill(heading,
      h("div", {},
        h("h2", {}, plain(ticket.reason), " ", ticket.priority !== "normal" && tag(ticket.priority, ticket.priority)),
        muted([ticket.claimed_by && `Claimed by ${ticket.claimed_by}`, state, ticket.email, ticket.order && `Order ${ticket.order.number} (${ticket.order.items.join(", ")}), ${ticket.order.status}`].filter(Boolean).join(" · "))),
      isOpen && h("div", { class: "actions" },
        isMine ? button("Release", () => act("release")) : button(isAnothers ? "Take over" : "Claim", () => act("claim", { take_over: isAnothers })),
        !isAnothers && button("Resolve", () => (!ticket.waiting_since || confirm("The customer is waiting for a reply. Resolve anyway?")) && act("resolve"))));
  }

  async function suggest() {
    fill(suggestion, muted("Looking…"));
    const found = await api(`tickets/${id}/suggestion`).catch((error) => ({ error, staff_only: [] }));
    fill(suggestion, found.answer
      ? [h("div", { class: "bubble" }, laidOut(found.answer)), sources(found.citations), button("Use this reply", () => use(found))]
      : muted(found.error?.message ?? "The customers' documents do not answer this."));
    showStaffOnly(found.staff_only);
  }

  function use({ answer, citations }) {
    cited = citations;
    text.value = [text.value, answer].filter(Boolean).join("\n\n");
    unsent.set(id, text.value);
    text.focus();
  }

  const showStaffOnly = (passages) =>
    fill(staffOnly, passages.length ? passages.map((passage) => passageView(passage, tag("staff only", "high"))) : muted("Nothing related."));
  const query = h("input", { type: "search", required: true, "aria-label": "Search staff-only documents", placeholder: "Search these pages" });
  const search = guarded(async () => showStaffOnly((await api("search", { query: query.value, staff_only: true, limit: 3 })).results));

  async function refresh() {
    const mine = ++latest;
    const ticket = await api(`tickets/${id}`).catch((error) => void (error.status === 404 && fill(root, muted(error.message))));
    if (!ticket || mine !== latest) return;
    if (ticket.resolved_at && !ticket.transcript.length) return void fill(root, muted("This ticket's conversation has been erased."));
    const state = JSON.stringify({ ...ticket, transcript: null });
    if (state !== shownState) {
      showHeading(ticket);
      fill(erasing, eraseButton(ticket.conversation_id, () => (unsent.delete(id), refreshQueue())));
      fill(tried, ticket.passages.length ? ticket.passages.slice(0, 4).map((p) => passageView(p, tag(chance(p)))) : muted("No search was made."));
    }
    shownState = state;
    if (ticket.transcript.length > shownMessages) {
      transcript.append(...ticket.transcript.slice(shownMessages).map(messageView));
      transcript.scrollTop = transcript.scrollHeight;
      shownMessages = ticket.transcript.length;
    }
    const asked = ticket.transcript.findLast((message) => message.role === "user")?.id ?? null;
    if (suggestedAfter !== (suggestedAfter = asked)) suggest();
  }

  fill(root,
    h("section", { class: "card conversation" }, heading, transcript, form),
    h("div", { class: "side" },
      card("Suggested reply", suggestion),
      h("section", { class: "card staff-only" }, h("h2", {}, "Staff only: do not quote"), h("form", { onsubmit: search }, query), staffOnly),
      card("Passages tried", tried), erasing));
  queue.addEventListener("change", refresh, { signal });
  await refresh();
}
