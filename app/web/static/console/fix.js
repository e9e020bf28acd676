// "Fix this reply": staff teach the assistant, see what it now says, and keep the question as a test.

import { api, may } from "./api.js";
import { warningsOf } from "./document.js";
import { button, dialog, fill, h, muted, plain, tag } from "./dom.js";
import { messageView } from "./evidence.js";
import { answerForm, pinForm, ruleForm } from "./lessons.js";

const REMEMBERED = 3;

export const replyView = (reply) => [
  h("div", {}, tag(plain(reply.outcome), reply.outcome === "answered" ? "good" : "high"), reply.reason && tag(plain(reply.reason))),
  messageView({ role: "assistant", content: reply.answer, citations: reply.citations }),
];

// `others` are more ways in which it was asked.
export async function openFix({ question, earlier = [], others = [], citations = [], messageId, title = "Fix this reply" }, fixed = () => {}) {
  const asked = [question, ...others].map((text) => text.replace(/\s+/g, " ").slice(0, 300));
  const [preview, answers, rules] = await Promise.all([api("answers/preview", { questions: asked }), api("answers"), api("escalations")]);
  const questions = preview.questions.map((text) => text.slice(0, 300)), body = h("div");
  const cited = answers.items.find((one) => one.name === citations[0]?.document);
  earlier = earlier.slice(-REMEMBERED);
  const askAgain = () => api("playground", { message: question, history: earlier.map((content) => ({ role: "user", content })) });
  const taken = rules.items.length > 0 && !citations.length && (await askAgain());
  const rule = taken?.reason === "rule" && rules.items.find((one) => taken.trace.guidance.endsWith(`“${one.label}”`));

  async function done(saved) {
    fill(body, muted("Saved. Asking again…"));
    const [reply] = await Promise.all([
      askAgain(),
      messageId && api(`messages/${messageId}/review`, { right: false }).catch(() => {}),
    ]);
    const note = await api("tests", { questions: [question], earlier }).then(() => "The question is kept under Tests.", (error) => error.message);
    const hasTaken = saved.id && saved.id === rule?.id || reply.trace.guidance || reply.citations.some((one) => one.document === saved.name);
    const result = h("div", { role: "status", tabindex: -1 },
      saved.name && h("p", {}, "Published as ", h("a", { href: `#/documents/${encodeURIComponent(saved.name)}` }, saved.name), `, under the title “${saved.title}”.`),
      saved.warnings && warningsOf(saved), h("h2", {}, "The assistant now says"), replyView(reply),
      !hasTaken && h("p", { class: "warning" }, reply.reason === "safety" ? "It reads this as a safety matter, which always comes first."
        : "This question does not reach what you saved. Under Teach, add it to the examples as the customer wrote it."),
      muted(note));
    ways.hidden = true;
    fill(body, result);
    result.focus();
    await fixed(saved);
  }

  const forms = {
    ...(cited && { "Change the answer that it gave": () => answerForm(cited, done) }),
    ...(rule && { [`Not for the rule “${rule.label}”`]: () => ruleForm({ ...rule, exceptions: [...rule.exceptions, ...questions] }, done) }),
    "Write the answer": () => answerForm({ questions, asked }, done),
    "Point to the right section": () => pinForm({ examples: questions }, done),
    "Send these to a person": () => ruleForm({ examples: questions }, done),
  };
  async function choose(label) {
    for (const way of ways.children) way.ariaPressed = String(way.textContent === label);
    fill(body, await forms[label]());
  }
  const ways = h("div", { class: "actions ways" }, Object.keys(forms).map((label) => button(label, () => choose(label))));
  dialog(title, h("blockquote", {}, question), ways, body);
  await choose(Object.keys(forms)[0]);
  body.querySelector("textarea").focus();
}

export const fixButton = (reply, fixed) => may("editor") && button("Fix this reply", () => openFix(reply, fixed), { class: "small" });

// For a message of a transcript, if it is the assistant's reply to a question.
export function fixIn(messages, position) {
  const { id, outcome, citations } = messages[position];
  const asked = messages.slice(0, position).filter((one) => one.role === "user").map((one) => one.content);
  return outcome && asked.length > 0 && fixButton({ question: asked.at(-1), earlier: asked.slice(0, -1), citations, messageId: id });
}
