import { api, download } from "./api.js";
import { ago, button, card, fill, h, muted, periodPicker, table } from "./dom.js";
import { storedTrace } from "./evidence.js";

export async function gaps(root) {
  const results = h("div");
  const period = periodPicker(show);
  period.ariaLabel = "Period";

  const question = (gap) =>
    h("details", {}, h("summary", {}, gap.question),
      gap.examples.map((example) => h("div", { class: "passage" }, example.question, storedTrace(example.message_id))));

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
