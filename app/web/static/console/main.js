import { request, session } from "./api.js";
import { approvals } from "./approvals.js";
import { audit } from "./audit.js";
import { data } from "./data.js";
import { dashboard } from "./dashboard.js";
import { documents } from "./documents.js";
import { fill, h, toast } from "./dom.js";
import { gaps } from "./gaps.js";
import { inbox } from "./inbox.js";
import { playground } from "./playground.js";
import { privacy } from "./privacy.js";
import { watchQueue } from "./queue.js";
import { review } from "./review.js";

const VIEWS = { inbox, approvals, playground, documents, gaps, review, dashboard, data, audit, privacy };
const byId = (id) => document.getElementById(id);
let leaving = new AbortController();

async function navigate() {
  const [, asked, ...rest] = location.hash.split("/");
  const name = Object.hasOwn(VIEWS, asked) ? asked : "inbox";
  leaving.abort();
  leaving = new AbortController();
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
  const root = h("div", { class: name });
  fill(byId("view"), root);
  await VIEWS[name](root, rest.map((part) => encodeURIComponent(decodeURIComponent(part))), leaving.signal).catch((error) => toast(error.message));
}

function openDesk() {
  byId("sign-in").hidden = true;
  byId("desk").hidden = false;
  byId("sign-out").textContent = `Sign out ${session.staff}`;
  byId("sign-out").onclick = session.end;
  addEventListener("hashchange", navigate);
  watchQueue();
  navigate();
}

function askForKey() {
  const form = document.querySelector("#sign-in form");
  byId("sign-in").hidden = false;
  form.staff.value = session.staff;
  form.onsubmit = async (event) => {
    event.preventDefault();
    const key = form.key.value.trim();
    try {
      if (!/^[ -~]+$/.test(key)) throw new Error("The staff key is wrong.");
      const me = await (await request("me", undefined, { key, staff: form.staff.value.trim() || "Staff" })).json();
      session.start(me.name ?? "Staff", key);
      // For the links in emails and webhooks.
      request("outbox/console-address", { url: location.origin + location.pathname }).catch(() => {});
      openDesk();
    } catch (error) {
      form.querySelector(".error").textContent = error.message;
    }
  };
}

coverAfterClicks(document.body);
if (session.key) openDesk();
else askForKey();
