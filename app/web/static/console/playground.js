import { api } from "./api.js";
import { button, card, fill, guarded, h, muted, plain, tag } from "./dom.js";
import { choices, messageView, related, traceView } from "./evidence.js";
import { fixButton } from "./fix.js";

const REMEMBERED = 20;

export async function playground(root) {
  let history = [], last = {};
  const transcript = h("div", { class: "transcript", role: "log", tabindex: 0, "aria-label": "Trial conversation" });
  const message = h("input", { required: true, maxlength: 4000 });
  const day = h("input", { type: "date" });
  const form = h("form", { onsubmit: guarded(ask) },
    h("label", {}, "Ask as a customer", message),
    h("div", { class: "bar" }, h("label", {}, "As of (default: today)", day), h("button", { class: "primary" }, "Ask")));
  const reasons = h("div");

  async function ask() {
    const question = { role: "user", content: message.value };
    const reply = await api("playground", { message: question.content, history: history.slice(-REMEMBERED), as_of: day.value || null, ...last });
    last = { errand: reply.errand, offers_person: reply.offers_person };
    message.value = "";
    const fix = fixButton({ question: question.content, earlier: history.map((one) => one.content), citations: reply.citations });
    history.push(question);
    const author = day.value ? `Assistant, as of ${day.value}` : "Assistant";
    const answer = messageView({ role: "assistant", author, content: reply.answer, citations: reply.citations, order: reply.order });
    transcript.querySelector(".related")?.remove();
    transcript.append(messageView(question), fill(answer, ...answer.children, choices(reply.choices, "Choices", choose) || related(reply.suggestions, "Related", choose), fix));
    transcript.scrollTop = transcript.scrollHeight;
    const outcome = tag(reply.outcome, reply.outcome === "answered" ? "good" : "high");
    fill(reasons, h("p", {}, outcome, reply.reason && tag(plain(reply.reason))), traceView(reply.trace));
  }

  function choose(text) {
    message.value = text;
    message.focus();
    form.requestSubmit();
  }

  function startAgain() {
    history = [];
    last = {};
    fill(transcript);
    fill(reasons, muted("Ask something to see the passages and scores behind the reply."));
    message.focus();
  }

  fill(root,
    h("section", { class: "card conversation" },
      h("div", { class: "bar" }, h("div", {}, h("h1", {}, "Playground"), muted("Nothing is stored, and no ticket or return is requested.")), button("Start again", startAgain)),
      transcript, form),
    card("Behind the latest reply", reasons));
  startAgain();
}
