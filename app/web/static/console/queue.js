// Keeps the waiting tickets, drafts and approvals up to date in every section, and raises the alert for new ones.

import { api, everything, session } from "./api.js";
import { showBacklogs } from "./backlogs.js";
import { button, fill, h, plain, toast } from "./dom.js";

const POLL_MS = 2000;
const NOTICE_MS = 24 * 3600 * 1000;

export const queue = Object.assign(new EventTarget(), { tickets: [], drafts: [], approvals: [], isLoaded: false });
let latestRefresh = 0;

export async function refreshQueue() {
  const mine = ++latestRefresh;
  const [tickets, drafts, approvals] = await Promise.all(["tickets", "drafts", "approvals"].map(everything));
  if (mine !== latestRefresh) return;
  const known = new Map([...queue.tickets, ...queue.drafts, ...queue.approvals].map((item) => [item.id, item]));
  if (queue.isLoaded) {
    for (const ticket of tickets) {
      const before = known.get(ticket.id), address = `#/inbox/${ticket.id}`;
      if (!before) alertStaff(`New ticket: ${ticket.label ?? plain(ticket.reason)} (${ticket.priority})`, address);
      else if (ticket.claimed_by === session.staff && before.claimed_by !== session.staff && location.hash !== address) alertStaff(`Assigned to you: ${ticket.subject.slice(0, 60)}`, address);
      else if (before.priority !== ticket.priority) alertStaff(`Priority is now ${ticket.priority}: ${ticket.subject.slice(0, 60)}`, address);
      else if (ticket.waiting_since && !before.waiting_since && location.hash !== address) alertStaff("A customer has replied", address);
    }
    for (const draft of drafts) if (!known.has(draft.id)) alertStaff("A new draft is waiting", `#/inbox/draft/${draft.id}`);
    for (const approval of approvals) if (!known.has(approval.id) && approval.status === "pending") alertStaff("A request is waiting for approval", "#/approvals");
  }
  Object.assign(queue, { tickets, drafts, approvals, isLoaded: true });
  const waiting = tickets.filter((ticket) => ticket.waiting_since).length + drafts.length;
  Object.assign(document.getElementById("waiting"), { textContent: waiting, hidden: !waiting });
  const toApprove = approvals.filter((approval) => approval.status === "pending").length;
  Object.assign(document.getElementById("to-approve"), { textContent: toApprove, hidden: !toApprove });
  Object.assign(document.getElementById("all-waiting"), { textContent: waiting + toApprove, hidden: !(waiting + toApprove) });
  document.title = `${waiting + toApprove ? `(${waiting + toApprove}) ` : ""}Support desk`;
  queue.dispatchEvent(new Event("change"));
}

function alertStaff(text, address) {
  toast(h("a", { href: address }, text), "news");
  if (!document.hasFocus() && window.Notification?.permission === "granted") {
    new Notification(text).onclick = () => (focus(), (location.hash = address));
  }
}

export async function watchQueue() {
  const alerts = document.getElementById("alerts"), notices = document.getElementById("notices");
  alerts.hidden = window.Notification?.permission !== "default";
  alerts.onclick = () => Notification.requestPermission().then((permission) => {
    alerts.hidden = true;
    if (permission !== "granted") toast("The browser refused desktop alerts. They still appear on this page.");
  });
  for (let shown; ; await new Promise((resolve) => setTimeout(resolve, POLL_MS))) {
    let lines, latest;
    try {
      const [, { items }] = await Promise.all([refreshQueue(), api("reports/notices?limit=6"), showBacklogs()]);
      const since = Math.max(Date.now() - NOTICE_MS, localStorage.getItem("notices read") ?? 0);
      // An undelivered letter has a line of its own for as long as it is kept.
      lines = items.filter((notice) => new Date(notice.created_at) > since && !notice.key.startsWith("undelivered")).slice(0, 3).map((notice) => notice.text);
      latest = new Date(items[0]?.created_at ?? 0).getTime();
    } catch (error) {
      lines = [`${error.message} The inbox may be out of date.`];
    }
    if (shown !== (shown = lines.join())) fill(notices, h("div", {}, lines.map((line) => h("p", {}, line))),
      lines.length > 0 && !!latest && button("Dismiss", () => (localStorage.setItem("notices read", latest), fill(notices))));
  }
}
