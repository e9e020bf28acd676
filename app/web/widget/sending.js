// The queue of messages and handoffs that have yet to reach the server.

function enqueue(item) {
  const key = [...crypto.getRandomValues(new Uint32Array(5))].map((part) => part.toString(36).padStart(7, "0")).join("");
  keep(({ unsent }) => ({ unsent: [...unsent, { key, ...item }], owner: signedInAs() }));
  render();
  wake();
  sendAll();
}

// In order, each under its own key, so that sending one again never doubles it.
async function sendAll() {
  if (isSending) return;
  isSending = true;
  let note = "";
  for (let failures = 0; kept.unsent.length; ) {
    // A message stays with the conversation that it was first sent to.
    const next = { id: kept.id, ...kept.unsent[0] };
    amend(next.key, () => next);
    try {
      note = await (next.handoff ? sendHandoff(next) : send(next));
      failures = 0;
    } catch (error) {
      if (!isUnsent(next.key)) continue; // It was erased, or another window has sent it.
      if (error.status === 404 && next.id) {
        if (next.id === kept.id) forget();
        amend(next.key, ({ id, ...rest }) => rest);
      } else if ((error.status < 500 && error.status !== 429) || (error.status === 500 && failures > 1)) {
        amend(next.key, () => []);
        input.value = [next.text, input.value].filter(Boolean).join("\n");
        note = next.handoff?.email ? words.badEmail : words.refused;
      } else if (!error.status && (await isRefusedHere())) {
        amend(next.key, () => []);
        input.value ||= next.text ?? "";
        note = words.notSetUp;
      } else {
        render();
        say(error.status === 429 ? words.busy : words.offline, !error.wait);
        await Promise.race([pause(backoff(error, failures++)), new Promise((resolve) => (wake = error.wait ? () => {} : resolve))]);
      }
    }
  }
  isSending = false;
  render();
  if (note) say(note);
}

const isUnsent = (key) => kept.unsent.some((one) => one.key === key);

async function send({ key, text, id }) {
  const growing = bubble("assistant", "");
  let written = "";
  if (!conversation.ticket?.with_staff) say(words.working);
  for await (const [type, data] of events("chat/stream", { message: text, conversation_id: id, customer_token: customerToken() }, { "Idempotency-Key": key }, (sending = new AbortController()))) {
    if (type === "status" && words[data.stage]) say(words[data.stage]);
    if (type === "delta") {
      growing.lastChild.replaceChildren(laidOut((written += data.text)));
      outgoing.append(growing);
      scroll();
    }
    if (type === "error") throw data;
    if (type === "done") return receive(key, data, { idempotency_key: key, role: "user", content: text, citations: [] });
  }
  throw new Error("The stream ended early.");
}

async function sendHandoff({ key, handoff, id }) {
  const { signal } = (sending = new AbortController());
  if (!id) {
    const started = (await (await call("conversations", {}, { signal })).json()).conversation_id;
    // Another window may have started one for the same request meanwhile.
    keep((now) => ({ id: (id = now.id || started), owner: signedInAs() }));
    amend(key, (one) => ({ ...one, id }));
  }
  const hadTicket = conversation.ticket;
  receive(key, await (await call(`conversations/${id}/handoff`, { language, ...handoff }, { signal })).json());
  return hadTicket && !handoff.email ? words.waiting : "";
}

function receive(key, reply, question) {
  keep(() => ({}));
  // Another window has erased the conversation, or its customer has signed out there.
  if (!isUnsent(key) && kept.id !== reply.conversation_id) return clearScreen();
  keep(() => ({ id: reply.conversation_id }));
  amend(key, () => []);
  const { message_id: id, answer: content, citations, suggestions, choices, order, outcome, handoff } = reply;
  const answer = outcome !== "with_staff" && { id, role: "assistant", content, citations, suggestions, choices, order, outcome, offers_person: handoff.offered };
  const known = new Set(conversation.messages.map(identity));
  conversation.messages.push(...[question, answer].filter((message) => message && !known.has(identity(message))));
  if (handoff.ticket_id) conversation.ticket ||= { id: handoff.ticket_id };
  else if (handoff.reason === "approval") conversation.awaiting_approval = true;
  render();
}
