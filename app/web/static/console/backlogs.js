// Webhooks and emails that could not be delivered. They stand above every section until staff deal with them.
import { api, may, request } from "./api.js";
import { button, fill, h } from "./dom.js";

const CHANNELS = { webhook: "Webhooks", staff_email: "Emails to staff", customer_email: "Emails to customers", chatwoot: "Messages to Chatwoot", zendesk: "Calls to Zendesk" };
let shown;

export async function showBacklogs() {
  const { items } = await api("outbox");
  if (shown === (shown = JSON.stringify(items))) return;
  const act = (path) => request(`outbox/${path}`, {}).then(showBacklogs);
  fill(document.getElementById("backlogs"), items.map(({ channel, held, is_paused, cause, recipients }) =>
    h("div", {},
      h("p", {}, `${CHANNELS[channel]} ${is_paused ? "are paused" : "could not be delivered"}: ${cause}. Kept: ${held}${recipients.length ? `, to ${recipients.slice(0, 5).join(", ")}` : ""}${recipients.length > 5 ? " and others" : ""}.`),
      may("admin") && button(is_paused ? "Resume" : "Send again", () => act(`${channel}/resume`)),
      may("admin") && button("Throw away", () => confirm(`Throw away ${held === 1 ? "the one that is" : `all ${held} that are`} kept? This cannot be undone.`) && act(`${channel}/discard`)))));
}
