import { api, patch, remove, session } from "./api.js";
import { button, card, field, fill, guarded, h, heading, muted, select } from "./dom.js";

const ROLES = { agent: "Agent", editor: "Editor", admin: "Admin" };

export async function staff(root) {
  const list = h("ul", { class: "history" }), result = h("div", { role: "status" });
  const hasSingleSignOn = !!document.querySelector("#sign-in a");

  function memberView({ name, role, email }) {
    const path = `staff/${encodeURIComponent(name)}`, isMe = name === session.staff;
    const change = () => patch(path, { role: (role = picker.value) }).then(() => fill(result, muted(`${name} is now an ${role}.`)), (error) => refresh().then(() => Promise.reject(error)));
    const picker = select({ "aria-label": `Role of ${name}`, disabled: isMe, onchange: (event) => guarded(change)(event) }, ROLES, role);
    return h("li", { class: "bar" }, h("div", {}, h("strong", {}, name), muted(email ?? "Has a key")),
      h("div", { class: "actions" }, picker,
        !isMe && button("Remove", () => confirm(`Remove ${name}? Their access ends at once.`) && remove(path).then(refresh), { class: "danger", "aria-label": `Remove ${name}` })));
  }

  async function refresh() {
    const { items } = await api("staff");
    fill(list, items.length ? items.map(memberView) : h("li", {}, muted("Nobody has access of their own yet.")));
  }

  async function add() {
    const { name, role, email } = Object.fromEntries(new FormData(form));
    const { key } = await api("staff", { name, role, email: email || null });
    form.reset();
    fill(result, key ? [h("p", {}, `Give ${name} this key. It is not shown again.`), h("blockquote", {}, h("code", {}, key))] : h("p", {}, `${name} can now sign in as ${email}.`));
    await refresh();
  }

  const form = h("form", { onsubmit: guarded(add) },
    h("div", { class: "fields" }, field("Name", h("input", { name: "name", required: true, maxlength: 60 })), field("Role", select({ name: "role" }, ROLES)),
      hasSingleSignOn && field("Email, for single sign-on", h("input", { name: "email", type: "email" }))),
    h("button", { class: "primary" }, "Add"));
  fill(root, heading("Staff", "Agents work on tickets and approvals. Editors also teach, test and change documents. Admins do everything, as does the shared key."),
    h("div", { class: "stack" }, card("Add somebody", form, result), card(null, list)));
  await refresh();
}
