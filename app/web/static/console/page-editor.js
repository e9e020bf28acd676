// Writes or changes a Markdown or text document.

import { api, put, request } from "./api.js";
import { dialog, field, guarded, h, muted, select } from "./dom.js";
import { forgetTyped, keptForm } from "./typed.js";

export const isEditable = (one) => one.source !== "site" && /\.(md|markdown|mdx|txt)$/i.test(one.name);

export async function editPage(one, done) {
  const key = `page ${one?.version ?? "new"}`, text = one ? await (await request(`document-versions/${one.version}/source`)).text() : "";
  const form = keptForm(key, h("form", { onsubmit: guarded(save) },
    one ? one.source === "folder" && muted("Once you save, this version is served, and later changes to the folder's file are not.")
      : h("div", { class: "fields" }, field("Title", h("input", { name: "title", required: true, maxlength: 100 })),
        field("Who may see it", select({ name: "audience", required: true }, { "": "Choose…", customers: "Customers", staff: "Staff only" }))),
    field("Text, in Markdown", h("textarea", { name: "text", class: "source", rows: 18, required: true }, text)),
    h("button", { class: "primary" }, "Save and publish")));

  async function save() {
    const { title, audience, text: written } = Object.fromEntries(new FormData(form));
    const name = encodeURIComponent(one?.name ?? `${title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "page"}.md`);
    const now = await api(`documents/${name}`).catch((error) => (error.status === 404 ? {} : Promise.reject(error)));
    const clash = one ? "This document has changed since you opened it." : `${now.name} exists already.`;
    if (now.version && now.version !== one?.version && !confirm(`${clash} Replace it with yours? It stays in the history.`)) return;
    const settings = one ? (one.earlier.length ? { effective_date: one.effective_date } : {}) : { title, audience };
    const saved = await put(`documents/${name}?${new URLSearchParams(settings)}`, new Blob([written]));
    forgetTyped(`${key} `);
    box.close();
    await done(saved);
  }

  const box = dialog(one ? `Edit ${one.name}` : "Write a page", form);
  box.querySelector("[name]").focus();
}
