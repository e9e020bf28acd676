import { api, download, may } from "./api.js";
import { ago, button, card, fill, h, muted, periodPicker, table } from "./dom.js";
import { laidOut, storedTrace } from "./evidence.js";
import { openFix } from "./fix.js";

export async function gaps(root) {
  const results = h("div");
  const period = periodPicker(show);
  period.ariaLabel = "Period";

  function question(gap) {
    const refresh = () => show(period.value), [, ...others] = gap.examples.map((example) => example.question);
    const approve = () => Promise.all(gap.examples.map((one) => api(`messages/${one.message_id}/review`, { right: true }))).then(refresh);
    return [
      h("details", { open: gap.doubtful > 0 && !gap.unanswered }, h("summary", {}, gap.question),
        gap.examples.map((example) => h("div", { class: "passage" }, others.length > 0 && example.question, h("div", { class: "bubble" }, laidOut(example.answer)), storedTrace(example.message_id)))),
      h("div", { class: "actions" },
        may("editor") && button(gap.unanswered ? "Write an answer" : "Fix this reply", () => openFix({ question: gap.question, others, title: "Close this gap" }, refresh)),
        !gap.unanswered && !gap.badly_rated && button("It was right", approve)),
    ];
  }

  async function show(days) {
    fill(results, muted("Grouping the questions…"));
    const { items } = await api(`reports/gaps?days=${days}`);
    fill(results, items.length
      ? table("Gaps", ["Question", "Conversations", "Unanswered", "Doubtful", "Marked down", "Last asked"],
        items.map((gap) => [question(gap), h("strong", {}, gap.count), gap.unanswered, gap.doubtful, gap.badly_rated, ago(gap.last_asked)]))
      : muted("No gap is open in this period."));
  }

  fill(root,
    h("div", { class: "bar" },
      h("div", {}, h("h1", {}, "Gaps"), muted("Questions that got no answer, a doubtful one or a bad rating. A gap closes once the assistant can answer it.")),
      h("div", { class: "actions" }, period, button("Export CSV", () => download(`reports/gaps.csv?days=${period.value}`)))),
    card(null, results));
  await show(period.value);
}
