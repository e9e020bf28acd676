import { api, download, everything, put, remove } from "./api.js";
import { arrange, button, card, field, fill, guarded, h, heading, linesOf, muted, select, tag } from "./dom.js";
import { fixButton, replyView } from "./fix.js";
import { forgetTyped, kept } from "./typed.js";

const POLL_MS = 1000, PAGE = 50;
const FILTERS = {
  all: ["All", () => true],
  changed: ["Changed in the last run", (one) => one.earlier_reply],
  unmarked: ["Not marked", (one) => one.right === null],
  wrong: ["Marked wrong", (one) => one.right === false],
};
const markTag = (right) => right !== null && tag(right ? "marked right" : "marked wrong", right ? "good" : "urgent");

export async function tests(root, _, signal) {
  const list = h("div", { class: "stack" }), summary = h("p", { role: "status" }), bar = h("progress", { "aria-label": "Questions run" });
  const stop = button("Stop", () => remove("tests/run").then(refresh)), running = h("div", { class: "actions", hidden: true }, bar, stop);
  const filter = kept("tests filter", select({ "aria-label": "Which questions", onchange: () => ((size = PAGE), draw()) },
    Object.fromEntries(Object.entries(FILTERS).map(([name, [label]]) => [name, label]))));
  const more = button("Show more", () => ((size += PAGE), draw()), { class: "more" });
  const views = new Map();
  let items = [], size = PAGE, waiting = 0, latest = 0;

  function itemView(one) {
    const marks = [true, false].map((right) => button(right ? "Right" : "Wrong", async () => {
      Object.assign(items.find((item) => item.id === one.id), await api(`tests/${one.id}/mark`, { right, answer: one.reply.answer }));
      view.showMark(right);
      sumUp();
    }));
    const side = (title, reply, right) => h("div", {}, h("h3", {}, title, " ", markTag(right)), replyView(reply));
    const view = card(null,
      one.earlier.length > 0 && muted(`Earlier: ${one.earlier.join(" / ")}`), h("h2", { class: "as-typed" }, one.question),
      one.earlier_reply ? h("div", { class: "compared" }, side("Before", one.earlier_reply, one.earlier_right), side("Now", one.reply, null))
        : one.reply ? replyView(one.reply) : muted("Not run yet."),
      h("div", { class: "actions" }, one.reply && [marks, fixButton({ ...one, citations: one.reply.citations }, refresh)],
        button("Remove", () => remove(`tests/${one.id}`).then(refresh), { class: "small" })));
    view.dataset.id = one.id;
    view.showMark = (right) => marks.forEach((mark, position) => (mark.ariaPressed = String(right === !position)));
    return view;
  }

  function sumUp() {
    const count = (name) => items.filter(FILTERS[name][1]).length;
    summary.textContent = waiting ? `Running: ${waiting} of ${items.length} to go.`
      : `${items.length} questions: ${items.filter((one) => one.right).length} right, ${count("wrong")} wrong, ${count("unmarked")} not marked. The last run changed ${count("changed")}.`;
    running.hidden = !waiting;
    Object.assign(bar, { max: items.length || 1, value: items.length - waiting });
  }

  function draw() {
    const found = items.filter(FILTERS[filter.value][1]);
    const cards = found.slice(0, size).map((one) => {
      const key = JSON.stringify([one.id, one.reply, one.earlier_reply]), view = views.get(key) ?? views.set(key, itemView(one)).get(key);
      view.showMark(one.right);
      return view;
    });
    arrange(list, cards.length ? cards : [card(null, muted(!items.length ? "Add the questions that your customers ask most." : waiting ? "None so far." : "None."))]);
    more.hidden = found.length <= size;
    sumUp();
  }

  async function refresh() {
    const mine = ++latest, fresh = await everything("tests");
    if (mine !== latest) return;
    items = fresh;
    waiting = items.filter((one) => one.is_waiting).length;
    draw();
  }

  const pasted = kept("tests pasted", h("textarea", { rows: 4 })), file = h("input", { type: "file", accept: ".txt,.csv,.tsv" }), outcome = h("span", { role: "status" });
  const adding = h("details", {}, h("summary", {}, "Add questions"), h("form", { onsubmit: guarded(add) },
    field("Questions, one a line", pasted), field("Or a .txt or .csv file", file, "Up to 500 at a time. Personal details are masked."),
    h("div", { class: "actions" }, h("button", { class: "primary" }, "Add and run"), outcome)));

  async function add() {
    let added = 0;
    outcome.textContent = "Adding…";
    try {
      const [chosen] = file.files;
      if (chosen) added += (await put(`tests/file?name=${encodeURIComponent(chosen.name)}`, chosen)).added;
      file.value = "";
      if (!chosen || pasted.value.trim()) added += (await api("tests", { questions: linesOf(pasted.value) })).added;
      pasted.value = "";
      forgetTyped("tests pasted");
      filter.value = "all";
    } finally {
      outcome.textContent = `New questions: ${added}.`;
      await refresh();
    }
  }

  async function runAgain() {
    await api("tests/run", {});
    filter.value = items.some((one) => one.reply) ? "changed" : "all";
    await refresh();
  }

  fill(root,
    heading("Tests", "Your own questions, run behind customers' turns. No ticket is opened.",
      button("Run again", runAgain, { class: "primary" }), button("Export for CI", () => download("tests/cases.jsonl")),
      button("Remove all", () => confirm("Remove every test question, with its marks?") && remove("tests").then(refresh))),
    h("div", { class: "stack" }, card(null, adding), h("div", { class: "bar" }, summary, running, filter), list, more));
  let isPolling = false;
  const timer = setInterval(async () => {
    if (isPolling || document.hidden) return;
    isPolling = true;
    await api("tests/run").then((now) => (now.waiting !== waiting || now.questions !== items.length) && refresh()).catch(() => {});
    isPolling = false;
  }, POLL_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  await refresh();
  adding.open = !items.length || !!pasted.value;
}
