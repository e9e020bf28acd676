import { api, download } from "./api.js";
import { warningsOf } from "./document.js";
import { ago, button, card, fill, guarded, h, muted, periodPicker, table } from "./dom.js";
import { storedTrace } from "./evidence.js";

async function answerForm(gap, place) {
  const asked = gap.examples.map((example) => example.question.replace(/\s+/g, " ").slice(0, 300));
  const masked = (await api("answers/preview", { questions: asked })).questions.map((question) => question.slice(0, 300));
  const answer = h("textarea", { rows: 3, maxlength: 600, required: true });
  const questions = h("textarea", { rows: 4, required: true }, masked.join("\n"));
  const notPersonal = h("input", { maxlength: 300 });

  async function publish() {
    // A line left as it was goes as it was asked, so that the server can hold the answer against it.
    const lines = questions.value.split("\n").filter((line) => line.trim()).map((line) => asked[masked.indexOf(line)] ?? line);
    const { name, title, warnings } = await api("answers", { answer: answer.value, questions: lines, not_personal: notPersonal.value.split(",") });
    fill(place, h("p", { role: "status" }, "Published as ", h("a", { href: `#/documents/${encodeURIComponent(name)}` }, name), `, under the title “${title}”.`), warningsOf({ warnings }));
  }

  return h("form", { onsubmit: guarded(publish) },
    h("label", {}, "The answer, in whole sentences", answer),
    h("label", {}, "Questions that it answers, one a line", questions),
    muted("Take out any personal detail that is left, and any question that it does not answer."),
    h("label", {}, "Not personal: brands or your own details that were masked, with commas between", notPersonal),
    h("button", { class: "primary" }, "Publish"));
}

export async function gaps(root) {
  const results = h("div");
  const period = periodPicker(show);
  period.ariaLabel = "Period";

  function question(gap) {
    const editor = h("div", { class: "passage" }, button("Write an answer", async () => fill(editor, await answerForm(gap, editor)).querySelector("textarea").focus()));
    return [
      h("details", {}, h("summary", {}, gap.question),
        gap.examples.map((example) => h("div", { class: "passage" }, example.question, storedTrace(example.message_id)))),
      editor,
    ];
  }

  async function show(days) {
    fill(results, muted("Grouping the questions…"));
    const { items } = await api(`reports/gaps?days=${days}`);
    fill(results, items.length
      ? table("Gaps", ["Question", "Conversations", "Unanswered", "Badly rated", "Last asked"],
        items.map((gap) => [question(gap), h("strong", {}, gap.count), gap.unanswered, gap.badly_rated, ago(gap.last_asked)]))
      : muted("Every question in this period was answered, and none was marked down."));
  }

  fill(root,
    h("div", { class: "bar" },
      h("div", {}, h("h1", {}, "Gaps"), muted("What customers asked and the documents did not settle, grouped by meaning.")),
      h("div", { class: "actions" }, period, button("Export CSV", () => download(`reports/gaps.csv?days=${period.value}`)))),
    card(null, results));
  await show(period.value);
}
