import { api, may, remove, save } from "./api.js";
import { button, card, fill, guarded, h, muted } from "./dom.js";
import { lazily, messageView } from "./evidence.js";

const LINKS = { signed_in: "Signed in", return: "Asked for a return", order: "Proved an order", ticket: "Left the address for a reply", email: "Wrote from the address", mention: "Gave the address, with no proof" };

export const eraseButton = (id, done) =>
  may("admin") && button("Erase conversation", async () => {
    const { has_waiting_return, ticket } = await api(`conversations/${id}`);
    const effects = `${ticket ? " Its ticket will be closed." : ""}${has_waiting_return ? " Its waiting return will be cancelled." : ""}`;
    if (!confirm(`Erase this conversation? This cannot be undone.${effects}`)) return;
    await remove(`conversations/${id}`);
    await done();
  }, { class: "danger" });

function conversationView(id, summary) {
  const view = h("div", { class: "bar found" },
    lazily(summary, async () => (await api(`conversations/${id}`)).messages.map(messageView)),
    eraseButton(id, () => fill(view, h("p", { class: "muted", role: "status" }, "This conversation has been erased."))));
  return view;
}

export async function privacy(root) {
  const address = h("input", { type: "email", required: true, maxlength: 254 }), found = h("div", { class: "stack" });

  async function find() {
    const email = address.value, { items, mentions } = await api("customers/find", { email });

    async function erase() {
      if (!confirm(`Erase everything about ${email}? This cannot be undone, and cancels any return that is waiting.`)) return;
      const { conversations, spared } = await api("customers/erase", { email });
      fill(found, card(null,
        h("p", { role: "status" }, `Conversations erased: ${conversations}.`, spared.length > 0 && ` The address was taken out of ${spared.length} more, which seem to be other people's.`),
        spared.map((id, position) => conversationView(id, `Other conversation ${position + 1}`))));
    }

    const download = async () => save(new Blob([JSON.stringify((await api("customers/export", { email })).items, null, 2)]), "customer-data.json");

    fill(found, card(`Conversations found: ${items.length}`,
      items.map((item) => conversationView(item.conversation_id, `${LINKS[item.found_by]}: ${item.opening.slice(0, 80) || "no message"}`)),
      mentions > 0 && muted(`Other people's conversations that mention the address: ${mentions}. They are not in the download, and erasing takes the address out of them.`),
      items.length + mentions > 0 && h("div", { class: "actions" }, items.length > 0 && button("Download", download), button("Erase this customer", erase, { class: "danger" }))));
  }

  fill(root,
    h("div", { class: "bar" }, h("div", {}, h("h1", {}, "Privacy"), muted("Export or erase everything that is stored about one customer."))),
    h("div", { class: "stack" }, card(null, h("form", { onsubmit: guarded(find) }, h("label", {}, "The customer's email address", address), h("button", { class: "primary" }, "Find"))), found));
}
