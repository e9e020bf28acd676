import { api, session } from "./api.js";
import { button, card, dialog, fill, guarded, h, muted, plain, tag, when } from "./dom.js";
import { chance, laidOut, messageView, passageView, sources } from "./evidence.js";
import { fixIn } from "./fix.js";
import { eraseButton } from "./privacy.js";
import { queue, refreshQueue } from "./queue.js";
import { chooseSavedReply } from "./saved-replies.js";
import { forgetTyped, kept, setTyped } from "./typed.js";

export async function ticketView(root, id, signal) {
  const heading = h("div", { class: "bar" });
  const transcript = h("div", { class: "transcript", role: "log", tabindex: 0, "aria-label": "Transcript" });
  const typedKey = `ticket ${id}`, text = kept(typedKey, h("textarea", { rows: 3, maxlength: 4000, required: true }));
  const controls = h("fieldset", {}, h("label", {}, "Reply to the customer", text),
    h("div", { class: "actions" }, h("button", { class: "primary" }, "Send reply"), button("Saved replies", () => chooseSavedReply(text.value, insert))));
  const notes = h("div"), note = kept(`${typedKey} note`, h("textarea", { rows: 2, maxlength: 4000, required: true, "aria-label": "Internal note" }));
  const { items: colleagues } = await api("colleagues");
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
    setTyped(typedKey, text.value);
  }

  async function addNote() {
    await api(`tickets/${id}/notes`, { text: note.value });
    setTyped(`${typedKey} note`, (note.value = ""));
    await refresh();
  }

  function assign() {
    const box = dialog("Assign this ticket", h("div", { class: "actions" }, colleagues.map((to) =>
      button(to, () => api(`tickets/${id}/assign`, { to }).then(() => (box.close(), refreshQueue()))))));
  }

  function showHeading(ticket, subject) {
    const isOpen = ticket.status === "open" && !ticket.helpdesk;
    const isMine = ticket.claimed_by?.toLowerCase() === session.staff.toLowerCase(), isAnothers = !!ticket.claimed_by && !isMine;
    controls.disabled = !isOpen || isAnothers;
    const state = ticket.helpdesk ? `Passed to ${ticket.helpdesk}${ticket.reference ? ` as #${ticket.reference}` : ""}` : !isOpen ? "Resolved" : ticket.with_staff ? "The assistant is silent" : "The assistant answers until you reply";
    fill(heading,
      h("div", {},
        h("h2", {}, ticket.label ?? plain(ticket.reason), " ", ticket.priority !== "normal" && tag(ticket.priority, ticket.priority)),
        muted([subject && `“${subject}”`, ticket.claimed_by && `Claimed by ${ticket.claimed_by}`, state, ticket.channel === "email" ? `By email, with ${ticket.email}` : ticket.email, ticket.order && `Order ${ticket.order.number} (${ticket.order.items.join(", ")}), ${ticket.order.status}`].filter(Boolean).join(" · "))),
      isOpen && h("div", { class: "actions" },
        isMine ? button("Release", () => act("release")) : button(isAnothers ? "Take over" : "Claim", () => act("claim", { take_over: isAnothers })),
        colleagues.length > 0 && button("Assign", assign),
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
    insert(answer);
  }

  function insert(words) {
    setTyped(typedKey, (text.value = [text.value, words].filter(Boolean).join("\n\n")));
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
      const mail = ticket.channel === "email" && (await api(`conversations/${ticket.conversation_id}`).catch(() => null));
      if (mine !== latest) return;
      showHeading(ticket, mail?.subject);
      fill(erasing, eraseButton(ticket.conversation_id, () => (forgetTyped(typedKey), refreshQueue())));
      fill(notes, ticket.notes.map((one) => h("div", { class: "passage" }, h("div", { class: "muted" }, `${one.author} · ${when(one.created_at)}`), one.text)));
      fill(tried, ticket.passages.length ? ticket.passages.slice(0, 4).map((p) => passageView(p, tag(chance(p)))) : muted("No search was made."));
    }
    shownState = state;
    if (ticket.transcript.length > shownMessages) {
      transcript.append(...ticket.transcript.slice(shownMessages).map((message, n) => {
        const view = messageView(message);
        return fill(view, ...view.children, fixIn(ticket.transcript, shownMessages + n));
      }));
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
      card("Notes for colleagues", notes, h("form", { onsubmit: guarded(addNote) }, note, h("button", {}, "Add note"))),
      h("section", { class: "card staff-only" }, h("h2", {}, "Staff only: do not quote"), h("form", { onsubmit: search }, query), staffOnly),
      card("Passages tried", tried), erasing));
  queue.addEventListener("change", refresh, { signal });
  await refresh();
}
