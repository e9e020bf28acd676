import { api } from "./api.js";
import { button, card, fill, guarded, h, holdBack, muted } from "./dom.js";
import { messageView, sources } from "./evidence.js";
import { fixButton } from "./fix.js";
import { queue, refreshQueue } from "./queue.js";
import { forgetTyped, kept, setTyped, typed } from "./typed.js";

// The draft that was opened because the one before it was sent.
let next;

export async function draftView(root, id, signal) {
  if (!queue.isLoaded) await new Promise((resolve) => queue.addEventListener("change", resolve, { once: true }));
  const draft = queue.drafts.find((one) => one.id === id);
  if (!draft) return fill(root, muted("This draft has been dealt with."));
  const { messages, emailed_to: address, subject } = await api(`conversations/${draft.conversation_id}`);
  const text = kept(`draft ${id}`, h("textarea", { rows: 6, maxlength: 4000, required: true }, draft.answer));
  const actions = h("div", { class: "actions" }, h("button", { class: "primary" }, "Send"), button("Discard and answer myself", discard));

  async function send() {
    await api(`drafts/${id}/send`, { message: text.value });
    forgetTyped(`draft ${id}`);
    await refreshQueue();
    next = queue.drafts[0]?.id;
    location.hash = next ? `#/inbox/draft/${next}` : "#/inbox";
  }

  async function discard() {
    const ticket = await api(`drafts/${id}/discard`, {}), reply = `ticket ${ticket.id}`;
    if (text.value !== draft.answer) setTyped(reply, [typed(reply), text.value].filter(Boolean).join("\n\n"));
    forgetTyped(`draft ${id}`);
    await refreshQueue();
    location.hash = `#/inbox/${ticket.id}`;
  }

  const transcript = h("div", { class: "transcript", role: "log", tabindex: 0, "aria-label": "Transcript" }, messages.map(messageView));
  fill(root,
    h("section", { class: "card conversation" },
      h("h2", {}, "Draft reply"), address && muted(`It will be emailed to ${address}${subject ? ` under “${subject}”` : ""}, with a greeting and its sources.`),
      transcript,
      h("form", { onsubmit: guarded(send) },
        h("label", {}, `Reply to “${draft.question.length > 120 ? `${draft.question.slice(0, 120)}…` : draft.question}”`, text),
        actions)),
    h("div", { class: "side" }, card("Sources", draft.citations.length ? sources(draft.citations) : muted("None."), fixButton(draft))));
  if (id === next) holdBack([...root.querySelectorAll("form button")]);
  transcript.scrollTop = transcript.scrollHeight;
  queue.addEventListener("change", async () => {
    // What was typed stays, to be copied.
    if (!queue.drafts.some((one) => one.id === id)) fill(actions, h("p", { class: "muted", role: "status" }, "This draft has been dealt with."));
    const latest = await api(`conversations/${draft.conversation_id}`).catch(() => ({ messages: [] }));
    const fresh = latest.messages.slice(transcript.children.length);
    transcript.append(...fresh.map(messageView));
    if (fresh.length) transcript.scrollTop = transcript.scrollHeight;
  }, { signal });
  for (const source of root.querySelectorAll(".side details")) source.open = true;
}
