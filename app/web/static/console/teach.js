import { api, remove } from "./api.js";
import { warningsOf } from "./document.js";
import { button, card, dialog, fill, h, heading, muted, tag } from "./dom.js";
import { answerForm, pinForm, ruleForm } from "./lessons.js";

const SECTIONS = {
  answers: {
    title: "Answers", noun: "answer", path: "answers", form: answerForm,
    note: "Given word for word, ahead of the documents and of everything but safety.",
    own: (one) => `documents/${encodeURIComponent(one.name)}`,
    view: (one) => [h("h2", {}, one.questions[0]), h("div", { class: "bubble" }, one.answer), examples(one.questions.slice(1)),
      h("a", { href: `#/documents/${encodeURIComponent(one.name)}` }, "Dates and history")],
  },
  rules: {
    title: "Escalation rules", noun: "rule", path: "escalations", form: ruleForm,
    note: "Messages like these open a ticket, with this label and priority.",
    own: (one) => `escalations/${one.id}`,
    view: (one) => [h("h2", {}, one.label, " ", one.priority !== "normal" && tag(one.priority, one.priority)), examples(one.examples),
      one.exceptions.length > 0 && [muted("But not:"), examples(one.exceptions)]],
  },
  pins: {
    title: "Pinned sections", noun: "pin", path: "pins", form: pinForm,
    note: "Questions like these get this section of a document.",
    own: (one) => `pins/${one.id}`,
    view: (one) => [h("h2", {}, one.section), muted(one.document), examples(one.examples),
      !one.is_in_force && h("p", { class: "warning" }, "Customers no longer have this section, so the pin does nothing. Choose another.")],
  },
};

const examples = (lines) => lines.length > 0 && h("ul", {}, lines.map((line) => h("li", {}, line)));

export async function teach(root, [asked]) {
  const name = Object.hasOwn(SECTIONS, asked) ? asked : "answers", section = SECTIONS[name];
  const list = h("div", { class: "stack" }), status = h("div", { role: "status" });
  const search = h("input", { type: "search", class: "filter", "aria-label": "Filter", placeholder: "Filter", oninput: draw });
  let items = [];

  async function edit(one) {
    const box = dialog(`${one ? "Change the" : "New"} ${section.noun}`, await section.form(one ?? {}, async (saved) => {
      box.close();
      await refresh();
      fill(status, muted("Saved. It is live."), saved.warnings && warningsOf(saved));
    }));
    box.querySelector("[name]").focus();
  }

  function draw() {
    const found = items.filter((one) => Object.values(one).join(" ").toLowerCase().includes(search.value.toLowerCase()));
    search.hidden = items.length < 2;
    fill(list, found.length ? found.map((one) => card(null, section.view(one), h("div", { class: "actions" },
      button("Edit", () => edit(one)),
      button("Delete", () => confirm(`Delete this ${section.noun}?`) && remove(section.own(one)).then(refresh))))) : card(null, muted("None yet.")));
  }

  async function refresh() {
    ({ items } = await api(section.path));
    fill(status);
    draw();
  }

  fill(root,
    heading("Teach", section.note, button(`New ${section.noun}`, () => edit(), { class: "primary" })),
    h("div", { class: "tabs" }, Object.entries(SECTIONS).map(([key, { title }]) => h("a", { href: `#/teach/${key}`, "aria-current": key === name && "true" }, title))),
    search, status, list);
  await refresh();
}
