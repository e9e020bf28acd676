import { api, download } from "./api.js";
import { button, card, fill, guarded, h, muted } from "./dom.js";
import { messageView, storedTrace } from "./evidence.js";
import { fixButton } from "./fix.js";

export async function review(root) {
  const progress = h("p", { class: "muted", role: "status" });
  const list = h("div", { class: "stack" });
  const week = h("input", { type: "date", min: "2000-01-03", onchange: guarded(() => week.validity.valid && show()) });
  let items = [];

  function showProgress() {
    const marked = items.filter((item) => item.right !== null);
    progress.textContent = `A random sample of the week's replies: ${marked.length} of ${items.length} marked, ${marked.filter((item) => item.right).length} right.`;
  }

  function itemView(item) {
    const marks = [true, false].map((right) =>
      button(right ? "Right" : "Wrong", async () => update(await api(`messages/${item.reply.id}/review`, { right }))));
    const toCase = button("", async () => {
      await api(`messages/${item.reply.id}/eval-case`, {});
      update({ is_eval_case: true });
    });

    function update(changes) {
      Object.assign(item, changes);
      marks.forEach((mark, position) => (mark.ariaPressed = String(item.right === !position)));
      toCase.textContent = item.is_eval_case ? "Added to the eval cases" : "Make an eval case";
      toCase.disabled = item.right === null || item.is_eval_case;
      showProgress();
    }

    update({});
    return card(null,
      item.earlier.length > 0 && muted(`Earlier: ${item.earlier.join(" / ")}`),
      messageView({ role: "user", content: item.question }), messageView(item.reply), storedTrace(item.reply.id),
      h("div", { class: "actions" }, marks, toCase,
        fixButton({ ...item, citations: item.reply.citations, messageId: item.reply.id }, () => update({ right: false }))));
  }

  async function show() {
    ({ items } = await api(`reports/review${week.value && `?week_of=${week.value}`}`));
    fill(list, items.length ? items.map(itemView) : card(null, muted("The assistant gave no reply in this week.")));
    showProgress();
  }

  fill(root,
    h("div", { class: "bar" },
      h("div", {}, h("h1", {}, "Review"), progress),
      h("div", { class: "actions" }, h("label", {}, "Week of", week), button("Download eval cases", () => download("reports/eval-cases.jsonl")))),
    list);
  await show();
}
