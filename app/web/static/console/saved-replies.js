import { api, put, remove } from "./api.js";
import { button, dialog, field, fill, guarded, h, muted } from "./dom.js";

// `use` gets the text of the one that is chosen. `written` is offered as a new one's text.
export async function chooseSavedReply(written, use) {
  const body = h("div");
  const search = h("input", { type: "search", class: "filter", "aria-label": "Find a saved reply", placeholder: "Find a saved reply" });

  function edit({ id, title = "", text }) {
    const name = h("input", { value: title, required: true, maxlength: 80 }), words = h("textarea", { rows: 5, required: true, maxlength: 4000 }, text);
    const save = (values = { title: name.value, text: words.value }) => (id ? put(`saved-replies/${id}`, values) : api("saved-replies", values)).then(list);
    fill(body, h("form", { onsubmit: guarded(() => save()) }, field("Title", name), field("Text", words, "Everybody can use it, so leave out this customer's details."),
      h("div", { class: "actions" }, h("button", { class: "primary" }, "Save"), button("Cancel", list))));
    name.focus();
  }

  async function list() {
    const { items } = await api("saved-replies");
    const rows = items.map((one) => h("li", {},
      h("div", { class: "bar" }, button(one.title, () => (box.close(), use(one.text))),
        h("div", { class: "actions" }, button("Edit", () => edit(one), { class: "small" }),
          button("Delete", () => confirm(`Delete “${one.title}” for everybody?`) && remove(`saved-replies/${one.id}`).then(list), { class: "small" }))),
      muted(one.text)));
    search.oninput = () => rows.forEach((row, n) => (row.hidden = !`${items[n].title} ${items[n].text}`.toLowerCase().includes(search.value.toLowerCase())));
    fill(body, rows.length ? [search, h("ul", { class: "history" }, rows)] : muted("None yet."), button("New saved reply", () => edit({ text: written })));
    search.oninput();
    body.querySelector("input, button").focus();
  }

  const box = dialog("Saved replies", body);
  await list();
}
