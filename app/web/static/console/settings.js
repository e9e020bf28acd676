import { api, patch } from "./api.js";
import { button, card, field, fill, guarded, h, heading, muted, select, tag } from "./dom.js";
import { forgetTyped, keptForm } from "./typed.js";

const MODES = { staff: "Staff only: customers see no chat", draft: "Draft: staff approve each reply", auto: "Live: customers get replies at once" };
const FIELDS = {
  mode: ["Rollout mode", (attributes) => select(attributes, MODES)],
  shop_name: ["Name", (attributes) => h("input", { ...attributes, maxlength: 80 }), "At the top of the chat."],
  colour: ["Colour", (attributes) => h("input", { ...attributes, placeholder: "#1f5f8b" })],
  greeting: ["Greeting", (attributes) => h("textarea", { ...attributes, rows: 2, maxlength: 500 }), "Leave it empty to greet each customer in the page's language."],
  llm_guidance: ["Tone", (attributes) => h("textarea", { ...attributes, rows: 3, maxlength: 1500 }), "For replies that a language model writes. Quotes and your own answers stay as they are."],
  opening_hours: ["Opening hours", (attributes) => h("input", { ...attributes, placeholder: "Mon-Fri 9:00-18:00; Sat 10:00-14:00" }), "Outside them, customers are told when you are back."],
  min_confidence: ["Confidence threshold", (attributes) => h("input", { ...attributes, type: "number", min: 0, max: 1, step: "any" }),
    "From 0 to 1. Higher gives fewer wrong answers and more handoffs, unless a language model leads."],
};

export const settingLabel = (name) => FIELDS[name]?.[0] ?? name;

export function showProfile({ shop_name: name, mode }) {
  document.getElementById("shop").textContent = name ?? "Support desk";
  document.getElementById("mode").textContent = `${mode} mode`;
}

export async function settings(root) {
  const { values, locked } = await api("settings"), status = h("span", { role: "status" });
  const form = h("form", { onsubmit: guarded(save), oninput: showUnsaved },
    Object.entries(FIELDS).map(([name, [label, make, hint]]) => {
      const control = make({ name, disabled: locked.includes(name) });
      control.value = values[name] ?? "";
      return field(label, control, control.disabled ? `Locked: NOVA_${name.toUpperCase()} sets it.` : hint);
    }),
    h("div", { class: "actions" }, h("button", { class: "primary" }, "Save"), status));

  const changes = () => [...new FormData(form)].filter(([name, value]) => value !== String(values[name] ?? ""));

  function showUnsaved() {
    const labels = changes().map(([name]) => FIELDS[name][0]);
    fill(status, labels.length > 0 && [tag(`Not saved yet: ${labels.join(", ")}`, "high"), button("Discard", showSaved, { class: "small" })]);
  }

  function showSaved() {
    forgetTyped("settings ");
    for (const name in FIELDS) form.elements[name].value = values[name] ?? "";
    fill(status);
  }

  async function save() {
    const saved = await patch("settings", Object.fromEntries(changes())).catch((error) =>
      Promise.reject(new Error(error.message.replace(/\b\w+(?=: )/g, (name) => FIELDS[name]?.[0] ?? name))));
    showProfile(Object.assign(values, saved.values));
    showSaved();
    fill(status, "Saved. The widget shows it within a minute.");
  }

  fill(root, heading("Settings", "Once saved, they hold with no restart."), h("div", { class: "stack" }, card(null, keptForm("settings", form)),
    card("The widget", muted("Put this on every page of your site, and list the site in NOVA_CORS_ORIGINS."), widgetTag())));
  showUnsaved();
}

export const widgetTag = () => h("blockquote", {}, h("code", {}, `<script src="${new URL("widget.js", location.href)}" defer></script>`));
