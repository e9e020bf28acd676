// One document: its settings, passages and history; and the form that uploads new ones.

import { api, download, may, patch, put, remove } from "./api.js";
import { ago, button, card, fill, guarded, h, muted, plain, tag } from "./dom.js";
import { versionText } from "./evidence.js";
import { editPage, isEditable } from "./page-editor.js";
import { forgetTyped, keptForm } from "./typed.js";

const MAX_BYTES = 20_000_000;
const FORMATS = ".pdf,.docx,.html,.htm,.csv,.tsv,.xlsx,.md,.markdown,.mdx,.txt";
const COLOURS = { in_force: "good", warning: "high", expiring: "high", failed: "urgent" };
const EVENTS = { saved: "Saved", restored: "Restored", set_aside: "Set aside, not served", deleted: "Deleted", withdrawn: "Withdrawn" };

const ORIGINS = { folder: "the folder", upload: "staff", site: "the site" };

const isInForce = (one) => ["in_force", "expiring"].includes(one.status);
export const statusesOf = (one) => [...new Set([...one.earlier, one].map((version) => version.status)), ...(one.warnings.length ? ["warning"] : [])];
export const statusTags = (one) => [statusesOf(one).map((status) => tag(plain(status), COLOURS[status])), one.overrides_folder && tag("overrides the folder", "high")];
export const warningsOf = (one) => one.warnings.map((text) => h("p", { class: "warning" }, `${text}.`));

function settingsFields(current = {}) {
  const input = (type, name) => h("input", { type, name, value: current[name] });
  const lines = (name) => h("textarea", { name, rows: 2 }, (current[name] ?? []).join("\n"));
  const audience = current.audience && (current.audience === "customers" ? "customers" : "staff");
  return [
    h("div", { class: "fields" },
      h("label", {}, "Who may see it", h("select", { name: "audience", required: true },
        Object.entries({ "": "Choose…", customers: "Customers", staff: "Staff only" }).map(([value, label]) => h("option", { value, selected: value === audience }, label)))),
      h("label", {}, "First day in force", input("date", "effective_date")), h("label", {}, "Last day in force", input("date", "expires")),
      h("label", {}, "Title", input("text", "title")), h("label", {}, "Web address", input("text", "url"))),
    h("div", { class: "fields" }, h("label", {}, "Keywords, one a line", lines("keywords")), h("label", {}, "Example questions, one a line", lines("questions"))),
  ];
}

// Only what was changed, so that the rest still comes from the file or from the version before.
function changedSettings(form, before = {}) {
  const changed = [...new FormData(form)].filter(([name, value]) => name !== "files" && value !== [before[name] ?? ""].flat().join("\n"));
  return Object.fromEntries(changed.map(([name, value]) => [name, ["keywords", "questions"].includes(name) ? value.split(/\r?\n/) : value]));
}

function timing(one) {
  if (one.status !== "scheduled") return "";
  return `The last version takes over on ${one.effective_date}; until then ${one.earlier.some(isInForce) ? "today's is served" : "customers get none of it"}.`;
}

async function putFile(name, file, settings) {
  if (file.size > MAX_BYTES) throw new Error(`${file.name}: the file is over 20 MB.`);
  const query = new URLSearchParams(Object.entries(settings).flatMap(([key, value]) => [value].flat().map((one) => [key, one])));
  return put(`documents/${name}?${query}`, file);
}

export function uploadForm(changed) {
  const files = h("input", { type: "file", name: "files", multiple: true, required: true, accept: FORMATS });
  const results = h("div", { role: "status" });

  async function upload() {
    fill(results);
    const settings = changedSettings(form);
    let hasFailed = false;
    for (const file of [...files.files]) {
      const name = encodeURIComponent(file.name), line = results.appendChild(muted(`Reading ${file.name}…`));
      try {
        const existing = await api(`documents/${name}`).catch((error) => (error.status === 404 ? {} : Promise.reject(error)));
        if (existing.version && !confirm(`Replace ${existing.name}? Its present version serves until the new one's first day, and stays in the history.`)) throw new Error(`${file.name} was left as it was.`);
        const saved = await putFile(name, file, settings);
        fill(line, statusTags(saved), h("a", { href: `#/documents/${encodeURIComponent(saved.name)}` }, saved.name), `: ${saved.passages} passages. ${timing(saved)}`);
        results.append(...warningsOf(saved));
      } catch (error) {
        hasFailed = true;
        fill(line, h("span", { class: "error" }, error.message));
      }
    }
    // The next file must not get this one's title, link or dates.
    if (!hasFailed) {
      const audience = form.elements.audience.value;
      form.reset();
      form.elements.audience.value = audience;
      forgetTyped("upload ");
    }
    await changed();
  }

  const form = h("form", { onsubmit: guarded(upload) },
    h("label", {}, "PDF, Word, HTML, Excel, CSV, Markdown or text, up to 20 MB each", files), settingsFields(),
    h("button", { class: "primary" }, "Upload"), results);
  return keptForm("upload", form);
}

export async function documentView(root, name, changed) {
  const one = await api(`documents/${name}`);
  const status = h("p", { class: "muted", role: "status" });
  const leavesFolder = one.source === "folder" && one.version ? " The folder's file will be left alone, and will no longer count." : "";

  async function act(question, action) {
    if (question && !confirm(question)) return;
    status.textContent = "Working…";
    await action().finally(redraw);
  }

  const redraw = () => Promise.all([documentView(root, name, changed), changed()]), typedKey = `document ${one.version}`;

  const picker = h("input", { type: "file", hidden: true, accept: one.name.match(/\.\w+$/)?.[0], onchange: guarded(() =>
    act(leavesFolder && `Replace ${one.name}?${leavesFolder}`, () => putFile(name, picker.files[0], { ...(one.earlier.length > 0 && { effective_date: one.effective_date }), ...changedSettings(form, one) }))) });
  const form = h("form", { onsubmit: guarded(() =>
    act(null, () => patch(`documents/${name}`, changedSettings(form, one)).then(() => forgetTyped(typedKey)))) },
  h("fieldset", { disabled: !may("editor") }, settingsFields(one), may("editor") && h("button", { class: "primary" }, "Save settings")));
  keptForm(typedKey, form);

  function versionTag(id) {
    const found = [...one.earlier, one].find((version) => version.version === id);
    return found && (found.status === "scheduled" ? tag("scheduled") : tag("current", "good"));
  }
  const earlierVersion = (version) => h("li", {},
    h("div", { class: "bar" },
      h("span", {}, tag(plain(version.status), COLOURS[version.status]), version.status === "scheduled" && `From ${version.effective_date} `, `until ${version.last_day}`),
      may("editor") && button("Call off later versions", () =>
        act("Keep serving this version, and call off those after it? They stay in the history.", () => api(`document-versions/${version.version}/restore`, {})))),
    versionText(version.version, "Its text"));
  const version = (item) => h("li", {},
    h("div", { class: "bar" },
      h("span", {}, versionTag(item.id), `${EVENTS[item.event]} · ${item.author ?? ORIGINS[one.source === "site" ? "site" : "folder"]} · ${ago(item.created_at)}`),
      !["deleted", "withdrawn"].includes(item.event) && h("div", { class: "actions" },
        button("Download", () => download(`document-versions/${item.id}/file`, one.name.split("/").pop())),
        may("editor") && (!versionTag(item.id) || !!one.problem) && button("Restore", () =>
          act("Serve this version again, with the audience and dates that it had?", () => api(`document-versions/${item.id}/restore`, {}))))),
    !["deleted", "withdrawn"].includes(item.event) && versionText(item.id, "Its text"));

  fill(root,
    card(null,
      h("div", { class: "bar" },
        h("div", {}, h("h2", {}, one.title ?? one.name), muted(statusTags(one), `${one.name}, from ${ORIGINS[one.source]}`)),
        one.version && may("editor") && h("div", { class: "actions" }, picker, isEditable(one) && button("Edit the text", () => editPage(one, redraw)),
          button(one.earlier.length ? "Replace the last version" : "Replace the file", () => picker.click()),
          button("Delete", () => act(`Stop serving ${one.name}? It can be restored.${leavesFolder}`, () => remove(`documents/${name}`))))),
      one.problem && h("p", { class: "error" }, `${one.problem}. ${one.version ? "The version below is still served." : "Nothing of it is served."}`),
      one.left_out.map((cause) => h("p", { class: "error" }, `Left out: ${cause}`)),
      warningsOf(one), one.status === "scheduled" && h("p", {}, timing(one), one.earlier.length > 0 && " The settings and passages here are the last version's."),
      status, one.version && form),
    one.earlier.length > 0 && card("Schedule", h("ul", { class: "history" }, one.earlier.map(earlierVersion),
      h("li", {}, h("div", { class: "bar" }, h("span", {}, tag("scheduled"), `From ${one.effective_date}`)), versionText(one.version, "Its text")))),
    one.history.length > 0 && card("History", h("ul", { class: "history" }, one.history.map(version))),
    one.text.length > 0 && card(`Passages (${one.passages})`, one.text.map((passage) =>
      h("div", { class: "passage" }, h("div", { class: "muted" }, passage.section, passage.page && `, page ${passage.page}`), passage.text))));
}
