// The forms in which staff teach: an answer, an escalation rule, or a pinned section.
// Each takes what there is so far, with an `id` or `name` if it exists already, and calls `done` with what was saved.

import { api, put } from "./api.js";
import { field, guarded, h, linesOf, select } from "./dom.js";
import { forgetTyped, keptForm } from "./typed.js";

const MASKED = "Personal details are masked. More ways of asking help it reach more customers.";
const examplesBox = (lines) => h("textarea", { name: "examples", rows: 4, required: true }, lines.join("\n"));

function lessonForm(key, fields, label, save, done) {
  const form = keptForm(key, h("form", { onsubmit: guarded(async () => {
    const saved = await save(form.elements, linesOf(form.elements.examples.value));
    forgetTyped(`${key} `);
    await done(saved);
  }) }, fields, h("button", { class: "primary" }, label)));
  return form;
}

// `asked` has the customers' own words for the masked `questions`.
export const answerForm = ({ name, questions = [], asked = questions, answer = "" }, done) =>
  lessonForm(`answer ${name ?? questions[0] ?? ""}`, [
    field("The answer, in whole sentences", h("textarea", { name: "answer", rows: 4, maxlength: 3000, required: true }, answer),
      "It is given word for word. Paste an address, or write [text](https://…), for a link."),
    field("Questions that it answers, one a line", examplesBox(questions), `${MASKED} Take out any detail that is left.`),
    field("Not personal: brands or your own details that were masked, with commas between", h("input", { name: "spared", maxlength: 300 })),
  ], name ? "Save" : "Publish", (given, lines) => {
    // A line left as it was goes as it was asked, so that the server can hold the answer against it.
    const body = { answer: given.answer.value, questions: lines.map((line) => asked[questions.indexOf(line)] ?? line), not_personal: given.spared.value.split(",") };
    return name ? put(`answers/${encodeURIComponent(name)}`, body) : api("answers", body);
  }, done);

export const ruleForm = ({ id, label = "", priority = "normal", examples = [], exceptions = [] }, done) =>
  lessonForm(`rule ${id ?? examples[0] ?? ""}`, [
    h("div", { class: "fields" },
      h("label", {}, "Label, saying what they are about", h("input", { name: "label", value: label, maxlength: 80, required: true })),
      h("label", {}, "Priority", select({ name: "priority" }, { normal: "Normal", high: "High", urgent: "Urgent" }, priority))),
    field("Messages like these, one a line", examplesBox(examples), MASKED),
    field("But not messages like these", h("textarea", { name: "exceptions", rows: 2 }, exceptions.join("\n")), "Everyday ones that are worded alike."),
  ], "Save the rule", (given, lines) => {
    const body = { label: given.label.value, priority: given.priority.value, examples: lines, exceptions: linesOf(given.exceptions.value) };
    return id ? put(`escalations/${id}`, body) : api("escalations", body);
  }, done);

export async function pinForm({ id, document, section, examples = [] }, done) {
  const keyOf = (one) => JSON.stringify([one.document, one.section]);
  const [{ items }, near] = await Promise.all([api("sections"), examples[0] ? api("search", { query: examples[0], limit: 12 }) : { results: [] }]);
  const labels = new Map(items.filter((one) => !one.document.startsWith("answers/")).map((one) => [keyOf(one), one.label]));
  const group = (label, keys) => keys.length > 0 && h("optgroup", { label }, keys.map((value) => h("option", { value }, labels.get(value))));
  const picker = h("select", { name: "section", required: true }, h("option", { value: "" }, "Choose…"),
    group("Nearest", [...new Set(near.results.map(keyOf))].filter((key) => labels.has(key))), group("All", [...labels.keys()]));
  picker.value = labels.has(keyOf({ document, section })) ? keyOf({ document, section }) : "";
  return lessonForm(`pin ${id ?? examples[0] ?? ""}`, [
    field("The section that answers", picker, "Customers get it as it then reads, so it follows changes to the document."),
    field("Questions that it answers, one a line", examplesBox(examples), MASKED),
  ], "Pin the section", (given, lines) => {
    const [name, heading] = JSON.parse(given.section.value), body = { document: name, section: heading, examples: lines };
    return id ? put(`pins/${id}`, body) : api("pins", body);
  }, done);
}
