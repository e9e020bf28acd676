import { api, save } from "./api.js";
import { button, card, fill, guarded, h, muted, plain } from "./dom.js";
import { lazily, messageView } from "./evidence.js";

export async function privacy(root) {
  const address = h("input", { type: "email", required: true, maxlength: 254 }), found = h("div", { class: "stack" });

  async function find() {
    const email = address.value, { items } = await api("customers/export", { email });

    async function erase() {
      if (!confirm(`Erase everything about ${email}? This cannot be undone, and cancels any return that is waiting.`)) return;
      const { conversations, spared } = await api("customers/erase", { email });
      fill(found, card(null, h("p", { role: "status" }, `Conversations erased: ${conversations}.`,
        spared.length > 0 && ` Spared, because they are other customers' and only mention the address: ${spared.length}.`)));
    }

    fill(found, card(`Conversations found: ${items.length}`,
      items.map((item) => lazily(`By ${plain(item.found_by)}: ${item.records.messages[0]?.content.slice(0, 80) ?? "no message"}`, async () => item.records.messages.map(messageView))),
      items.length > 0 && [
        muted("Anybody can type an address. Read those found by a mention before you send them to the customer."),
        h("div", { class: "actions" }, button("Download", () => save(new Blob([JSON.stringify(items, null, 2)]), "customer-data.json")), button("Erase them all", erase, { class: "danger" })),
      ]));
  }

  fill(root,
    h("div", { class: "bar" }, h("div", {}, h("h1", {}, "Privacy"), muted("Export or erase everything that is stored about one customer."))),
    h("div", { class: "stack" }, card(null, h("form", { onsubmit: guarded(find) }, h("label", {}, "The customer's email address", address), h("button", { class: "primary" }, "Find"))), found));
}
