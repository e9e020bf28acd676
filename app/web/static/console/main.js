import { api, may, request, session } from "./api.js";
import { approvals } from "./approvals.js";
import { audit } from "./audit.js";
import { conversations } from "./conversations.js";
import { data } from "./data.js";
import { dashboard } from "./dashboard.js";
import { documents } from "./documents.js";
import { fill, h, muted, toast } from "./dom.js";
import { gaps } from "./gaps.js";
import { inbox } from "./inbox.js";
import { playground } from "./playground.js";
import { privacy } from "./privacy.js";
import { watchQueue } from "./queue.js";
import { review } from "./review.js";
import { settings, showProfile } from "./settings.js";
import { staff } from "./staff.js";
import { teach } from "./teach.js";
import { tests } from "./tests.js";

const VIEWS = { inbox, approvals, conversations, dashboard, gaps, teach, tests, documents, review, playground, settings, staff, data, audit, privacy };
const PROFILE_MS = 10000;
const byId = (id) => document.getElementById(id);
let leaving = new AbortController();

async function navigate() {
  const [, asked, ...rest] = location.hash.split("?")[0].split("/");
  const name = Object.hasOwn(VIEWS, asked) ? asked : "inbox";
  leaving.abort();
  leaving = new AbortController();
  document.querySelector("dialog")?.close();
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
  const root = h("div", { class: `${name}-view` });
  const needed = document.querySelector(`nav a[href="#/${name}"]`).closest("[data-role]")?.dataset.role;
  fill(byId("view"), root).scrollTop = 0;
  if (needed && !may(needed)) return fill(root, muted(`This section needs the role ${needed}, and yours is ${session.role}.`));
  await VIEWS[name](root, rest.map((part) => encodeURIComponent(decodeURIComponent(part))), leaving.signal).catch((error) => toast(error.message));
}

async function readProfile() {
  const [me, { values }] = await Promise.all([api("me"), api("settings")]);
  session.role = me.role;
  for (const part of document.querySelectorAll("[data-role]")) part.hidden = !may(part.dataset.role);
  showProfile(values);
}

async function openDesk() {
  await readProfile();
  setInterval(() => readProfile().catch(() => {}), PROFILE_MS);
  byId("sign-in").hidden = true;
  byId("desk").hidden = false;
  byId("sign-out").textContent = `Sign out ${session.staff}`;
  byId("sign-out").onclick = session.end;
  byId("menu").onclick = () => (byId("menu").ariaExpanded = String(byId("menu").ariaExpanded !== "true"));
  document.querySelector("nav").onclick = (event) => {
    if (!event.target.closest("a")) return;
    byId("menu").ariaExpanded = "false";
    byId("view").focus();
  };
  addEventListener("hashchange", navigate);
  watchQueue();
  navigate();
}

async function signIn(key, name) {
  if (!/^[ -~]+$/.test(key)) throw new Error("The staff key is wrong.");
  const me = await (await request("me", undefined, { key, staff: name || "Staff" })).json();
  session.start(me.name ?? "Staff", key);
  // For the links in emails and webhooks.
  if (me.role === "admin") request("outbox/console-address", { url: location.origin + location.pathname }).catch(() => {});
  await openDesk();
}

function askForKey(error) {
  const form = document.querySelector("#sign-in form");
  byId("sign-in").hidden = false;
  if (error) form.querySelector(".error").textContent = error.message;
  form.staff.value ||= session.staff;
  form.onsubmit = (event) => {
    event.preventDefault();
    signIn(form.key.value.trim(), form.staff.value.trim()).catch(askForKey);
  };
  // The provider does not bring back the place that a link led to.
  if (location.hash) sessionStorage.setItem("wanted", location.hash);
}

coverAfterClicks(document.body);
const vouched = document.querySelector("meta[name=session]")?.content;
if (!location.pathname.endsWith("/console")) history.replaceState(null, "", `console${sessionStorage.getItem("wanted") ?? ""}`);
if (vouched) signIn(vouched).catch(askForKey);
else if (session.key) openDesk().catch(askForKey);
else askForKey();
