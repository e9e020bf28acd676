// A new shop's first steps. It stands in the inbox until they are done or hidden.

import { api, may } from "./api.js";
import { button, card, fill, h, muted, tag } from "./dom.js";
import { widgetTag } from "./settings.js";

const STEPS = {
  documents: ["Add your help pages", "#/documents", "Import your help site, or upload files."],
  test: ["Test it", "#/tests", "Paste questions that customers ask, and mark the replies."],
  widget: ["Put the widget on your site", "#/settings", "Add this tag to your pages, and list the site in NOVA_CORS_ORIGINS."],
  live: ["Go live", "#/settings", "Choose the rollout mode. In draft mode, staff approve each reply."],
};

export async function checklist(root) {
  if (!may("editor") || localStorage.getItem("checklist hidden")) return;
  const done = await api("checklist"), before = [...root.children];
  if (!done.is_new) return;
  fill(root, card("Before you go live",
    h("ol", { class: "checklist" }, Object.entries(STEPS).map(([name, [label, href, note]]) =>
      h("li", {}, h("a", { href }, label), " ", done[name] && tag("done", "good"), muted(note), name === "widget" && !done.widget && widgetTag()))),
    button("Hide this", () => (localStorage.setItem("checklist hidden", "yes"), fill(root, before)))));
}
