import { api, download } from "./api.js";
import { bars, lines, stackedColumns } from "./charts.js";
import { button, card, fill, h, muted, percent, periodPicker, plain, table, tag } from "./dom.js";

const ENDINGS = { resolved: "Resolved", in_progress: "In progress", approved: "Approved draft", handed_off: "Handed off", unresolved: "Unresolved", no_question: "No question" };
const RESOLVED =
  "Resolved means that the assistant answered every question, nothing was marked down, no person was involved, and the customer " +
  "marked an answer helpful or stayed away for 30 minutes. Silence is not proof, so the confirmed count is the floor.";

const figure = (label, value, note) => h("div", { class: "card figure" }, h("div", {}, label), h("strong", {}, value), muted(note));
const duration = (seconds) =>
  seconds === null ? "–" : seconds < 90 ? `${seconds} s` : seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
const largestFirst = (counts) => Object.entries(counts).sort(([, a], [, b]) => b - a);

const PROBES = { passed: ["passed the probe", "good"], failed: ["failed the probe", "urgent"], pending: ["probe not finished"] };

const modelCard = ({ model, setting, leads, probe, faults }) =>
  card("Language model",
    h("p", {}, model, " ", probe in PROBES && tag(...PROBES[probe])),
    h("p", {}, leads ? "It decides what the documents cover, and every sentence is checked against its quotes."
      : "The local judge decides what the documents cover, and the model only words the answer.",
      setting !== "auto" && ` NOVA_LLM_LEADS is ${setting}.`),
    faults.map((fault) => muted(fault)));

export async function dashboard(root) {
  const body = h("div", { class: "stack" });
  const period = periodPicker(show);
  period.ariaLabel = "Period";

  async function show(days) {
    const [report, drafts, tokens, model] = await Promise.all([api(`reports/summary?days=${days}`), api(`reports/drafts?days=${days}`), api("reports/tokens"), api("reports/model")]);
    const money = (amount) => amount.toLocaleString([], { style: "currency", currency: report.currency, maximumFractionDigits: amount < 0.1 ? 4 : 2 });
    const asked = report.conversations - report.no_question;
    const costs = [["Assistant, per resolved", report.cost_per_resolved, "resolved"], ["A person", report.human_cost, "handed_off"]];
    fill(body,
      h("div", { class: "figures" },
        figure("Conversations", report.conversations, `${asked} with a question, ${report.in_progress} in progress`),
        figure("Resolved, confirmed", percent(report.confirmed, asked), `${report.confirmed} of ${asked} marked an answer helpful`),
        figure("Resolved, assumed", percent(report.assumed, asked), `${report.assumed} of ${asked} left without saying`),
        figure("Handed off", percent(report.handed_off, asked), `${report.handed_off} of ${asked}; ${report.unresolved} more left unresolved`),
        figure("Staff's first reply", duration(report.first_reply_p50_seconds),
          `${report.first_reply_p90_seconds === null ? "" : `Median; 90% within ${duration(report.first_reply_p90_seconds)}. `}Tickets with none yet: ${report.tickets_without_reply}`),
        figure("Median reply", report.p50_ms === null ? "–" : `${report.p50_ms} ms`, report.p95_ms === null ? "" : `95% within ${report.p95_ms} ms`)),
      muted(RESOLVED),
      model.model && modelCard(model),
      h("div", { class: "charts" },
        card("Conversations by day", stackedColumns("Conversations by day", report.days, ENDINGS)),
        card("Channels", table("Channels", ["Channel", "Conversations", "Resolved", "Approved draft", "Handed off"],
          Object.entries(report.channels).map(([name, one]) => [name, one.conversations, ...["resolved", "approved", "handed_off"].map((ending) => percent(one[ending], one.conversations - one.no_question))]))),
        card("Main topics", report.topics.length ? table("Main topics", ["Page or order action", "Conversations", "Resolved", "Handed off"],
          report.topics.map((one) => [plain(one.topic), one.conversations, percent(one.resolved, one.conversations), percent(one.handed_off, one.conversations)])) : muted("None yet.")),
        card("Time to reply, in ms", lines("Time to reply", report.days, { p50_ms: "Median", p95_ms: "95th percentile" })),
        card("Replies", bars([
          ["Answered", report.replies.answered ?? 0, "resolved"],
          ...largestFirst(report.handoff_replies).map(([reason, count]) => [`Handoff: ${plain(reason)}`, count, "handed_off"]),
          ["Asked for a detail", report.replies.clarify ?? 0, "in_progress"],
          ["Declined", report.replies.declined ?? 0, "no_question"],
          ["Small talk", report.replies.chat ?? 0, "no_question"],
        ])),
        card("Tickets by reason", bars(largestFirst(report.tickets).map(([reason, count]) => [plain(reason), count, "handed_off"]))),
        card("Customers' ratings", bars([["Helpful", report.helpful, "resolved"], ["Not helpful", report.not_helpful, "unresolved"]]),
          h("h2", {}, "Staff's review"), bars([["Right", report.reviewed_right, "resolved"], ["Wrong", report.reviewed_wrong, "unresolved"]])),
        card("Cost of a conversation", bars(costs.filter(([, amount]) => amount !== null), money),
          muted(`The language model cost ${money(report.cost)} in all; hosting is not counted. `,
            report.cost_per_resolved === null && "The assistant has resolved none yet. ",
            report.human_cost === null && "Set NOVA_HUMAN_COST to compare it with a person. ",
            tokens.tokens_today > 0 && `Tokens today: ${tokens.tokens_today.toLocaleString()} of ${tokens.daily_cap?.toLocaleString() ?? "any number"}.`)),
        drafts.items.length > 0 && card("Drafts by topic",
          table("Drafts by topic", ["Topic", "Accepted", "Sent", "Edited", "Discarded"],
            drafts.items.map((row) => [row.topic, percent(row.accepted), row.sent, row.edited, row.discarded])))));
  }

  fill(root,
    h("div", { class: "bar" }, h("h1", {}, "Dashboard"),
      h("div", { class: "actions" }, period, button("Export CSV", () => download(`reports/summary.csv?days=${period.value}`)))),
    body);
  await show(period.value);
}
