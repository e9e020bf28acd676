// Messages, sources, passages and traces, as every section shows them.

import { api } from "./api.js";
import { fill, h, muted, percent, plain, table, tag } from "./dom.js";
import { settingLabel } from "./settings.js";

const SPEAKERS = { user: "Customer", assistant: "Assistant", staff: "Staff" };

const { laidOut, linksOf, related, choices, orderCard } = layoutWith(h);
export { choices, laidOut, orderCard, related };

export function messageView(message) {
  const time = message.created_at && new Date(message.created_at).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
  return h("div", { class: `message ${message.role}` },
    h("div", { class: "muted" }, [message.author ?? SPEAKERS[message.role], time].filter(Boolean).join(" · "), " ",
      message.helpful != null && tag(message.helpful ? "helpful" : "not helpful", message.helpful ? "good" : "urgent")),
    h("div", { class: "bubble" }, message.role === "user" ? message.content : laidOut(message.content)),
    message.attachments?.length > 0 && muted(tag("attached", "high"), `${message.attachments.join(", ")} (not kept here)`),
    orderCard(message.order), sources(message.citations ?? []));
}

export const sources = (citations) => [
  linksOf(citations, "Links"),
  citations.map((citation) =>
    h("details", {},
      h("summary", {}, `[${citation.number}] ${[...new Set([citation.title, citation.section])].join(" › ")}`),
      h("blockquote", {}, citation.text ? laidOut(citation.text) : citation.quote),
      muted(citation.document, citation.page && `, page ${citation.page}`, citation.effective_date && `, in force since ${citation.effective_date}`),
      citation.version && versionText(citation.version, "The whole document, as it then was"))),
];

export function lazily(summary, load) {
  const body = h("div");
  const show = () => load().catch((error) => muted(error.message)).then((view) => fill(body, view));
  return h("details", { ontoggle: () => body.firstChild || show() }, h("summary", {}, summary), body);
}

export const versionText = (id, summary) => lazily(summary, async () => h("blockquote", {}, (await api(`document-versions/${id}`)).text));

function addressOf({ action, subject, conversation_id: conversation }) {
  const kind = action.split(".")[0];
  const places = { ticket: `inbox/${subject}`, document: `documents/${encodeURIComponent(subject)}`, escalation: "teach/rules", pin: "teach/pins", setting: "settings", key: "staff" };
  const place = conversation ? `conversations/${conversation}` : subject && places[kind];
  return place && `#/${place}`;
}

export const auditTable = (entries) =>
  table("Audit log", ["What", "Who", "Order", "When"], entries.map((entry) => [
    [h(addressOf(entry) ? "a" : "span", { href: addressOf(entry) }, plain(entry.action.replace(".", ": "))), entry.detail && ` (${entry.detail})`, entry.subject && muted(entry.action.startsWith("setting") ? settingLabel(entry.subject) : entry.subject.replace(/^([0-9a-f]{8})[0-9a-f]{24}$/, "$1"))],
    entry.actor, entry.order_number ?? "", new Date(entry.created_at).toLocaleString(),
  ]));

export const passageView = (passage, label) =>
  h("div", { class: "passage" },
    h("div", { class: "muted" }, label, " ", `${passage.document} › ${passage.section}`), h("div", {}, passage.text));

export const chance = (passage) => (passage.confidence == null ? "not judged" : `${percent(passage.confidence)} likely to answer`);

export const storedTrace = (messageId) => lazily("Why this reply", () => api(`messages/${messageId}/trace`).then(traceView));

export function traceView(trace) {
  const best = Math.max(-1, ...trace.passages.map((passage) => passage.confidence ?? -1));
  const facts = {
    "Read as": `${plain(trace.route)}, in ${new Intl.DisplayNames("en", { type: "language" }).of(trace.language)}${trace.is_angry ? ", angry" : ""}`,
    Tool: trace.tool,
    "Taught by staff": trace.guidance,
    "Searched for": trace.query,
    "Then searched for": trace.rewritten_query,
    "Best passage": best >= 0 && !trace.model_leads && `${percent(best)} likely to answer; ${percent(trace.min_confidence)} is needed`,
    Model: trace.model && [trace.model, trace.prompt_version].filter(Boolean).join(", with prompt "),
    "Decided by": trace.model && (trace.model_leads ? "the language model" : "the local judge"),
    "Quoted because": trace.fallback,
    Tokens: trace.model && `${trace.input_tokens} in and ${trace.output_tokens} out${trace.calls > 1 ? ` over ${trace.calls} calls` : ""}, costing ${trace.cost.toFixed(5)}`,
    "First token": trace.first_token_ms != null && `${trace.first_token_ms} ms`,
    Time: trace.is_cached ? "from the cache" : Object.entries(trace.stage_ms).map(([stage, ms]) => `${stage} ${ms} ms`).join(", "),
  };
  return [
    h("dl", {}, Object.entries(facts).map(([name, value]) => !!value && [h("dt", {}, name), h("dd", {}, value)])),
    trace.drafts.map((draft, position) =>
      h("div", { class: "passage" },
        h("div", { class: "muted" }, `Draft ${position + 1}: ${draft.rejection ? `not sent, because ${draft.rejection}` : "sent"}`),
        laidOut(draft.text),
        draft.dropped.map((sentence) => h("div", {}, tag("failed", "urgent"), ` ${sentence.text} (${sentence.cause ?? sentence.fate})`)))),
    trace.passages.length > 0 &&
      table("Passages", ["Passage", "Answers", "Score", "Meaning", "Words", "Judge"],
        trace.passages.map((p) => [passageView(p), p.confidence == null ? "–" : percent(p.confidence), p.score, p.similarity, p.bm25, p.reranker])),
  ];
}
