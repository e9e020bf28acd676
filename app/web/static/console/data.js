import { api } from "./api.js";
import { card, fill, guarded, h, muted, table } from "./dom.js";

export async function data(root) {
  const question = h("input", { required: true, maxlength: 4000, placeholder: "Which product sold most in the last 30 days?" });
  const result = h("div", { class: "stack", role: "status" });

  async function ask() {
    fill(result, muted("Working…"));
    fill(result, await api("data-questions", { question: question.value }).then(findingView, (error) => card(null, h("p", { class: "error" }, error.message))));
  }

  fill(root,
    h("div", { class: "bar" }, h("div", {}, h("h1", {}, "Data"), muted("A language model writes the query, and can misread a question. Check the query before you rely on the answer."))),
    h("div", { class: "stack" }, card(null, h("form", { onsubmit: guarded(ask) }, h("label", {}, "Ask about the shop's sales", question), h("button", { class: "primary" }, "Ask"))), result));
}

const findingView = (found) => [
  card("Answer", h("p", {}, found.answer)),
  card("Query", h("blockquote", {}, h("code", {}, found.sql))),
  card(found.is_cut_short ? "The first rows" : "Rows", table("Rows", found.columns, found.rows.map((row) => row.map((cell) => String(cell ?? "–"))))),
];
