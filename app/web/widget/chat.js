// The storefront chat. Text is only ever added as text nodes, so nothing that anybody writes becomes markup.
(() => {
  const served = {/* settings */};
  const script = document.currentScript;
  const options = script.dataset;
  const server = new URL(".", script.src).href;
  // While only staff may chat, they try it on the assistant's own front page, with the console's key.
  const staffKey = !served.is_open_to_customers && server.startsWith(`${location.origin}/`) && sessionStorage.getItem("staff key");
  if (!(served.is_open_to_customers || staffKey)) return;

  // The server puts these files in, so that a shop loads one script.
  /* customer.js */
  /* storage.js */
  /* elements.js */
  /* network.js */
  /* messages.js */
  /* sending.js */
  /* ../static/layout.js */
  /* ../static/second-click.js */

  const wanted = (options.language || document.documentElement.lang).toLowerCase();
  const language = Object.keys(served.words).find((code) => wanted.startsWith(code)) ?? "en";
  const words = served.words[language];

  const noConversation = () => ({ messages: [], ticket: null, awaiting_approval: false });
  let conversation = noConversation();
  let isSending = false, isCorrecting = false, isLoaded = false, sending = null, following = null, wake = () => {};
  const shown = new Map();

  const badge = element("span", { class: "badge", hidden: "" });
  const launcher = button({ class: "launcher", "aria-haspopup": "dialog", onclick: () => setOpen(true) }, icon("chat"), words.open, badge);
  const subtitle = element("p", {}, words.automated);
  const eraser = iconButton("erase", words.erase, { onclick: erase, hidden: "" });
  const history = element("div", {});
  const outgoing = element("div", { "aria-live": "off" });
  const greeting = bubble("assistant", options.greeting || served.greeting || words.greeting);
  const log = element("div", { class: "log", role: "log", tabindex: 0, "aria-label": words.log }, greeting, history, outgoing);
  const status = element("span", { role: "status" });
  const retry = button({ hidden: "", onclick: () => wake() }, words.retry);
  const email = element("input", { id: "email", type: "email", autocomplete: "email", required: "", maxlength: 254 });
  const emailForm = element("form", { class: "email", hidden: "", onsubmit: saveEmail },
    element("label", { for: "email" }, words.email), email, element("button", { class: "primary" }, words.save));
  const corrector = button({ hidden: "", onclick: () => ((isCorrecting = true), render(), email.focus()) }, words.changeEmail);
  const input = element("textarea", { rows: 1, maxlength: 4000, placeholder: words.message, "aria-label": words.message });
  const form = element("form", { onsubmit: submit }, input, iconButton("send", words.send, { class: "send", type: "submit" }));
  const name = options.name || served.shop_name || words.name;
  const privacyUrl = new URL(options.privacyUrl || served.privacy_url || `${server}privacy#${language}`, location.href).href;
  const panel = element("div", { class: "panel", role: "dialog", "aria-label": name, hidden: "" },
    element("header", { role: "none" },
      element("div", {}, element("h2", {}, name), subtitle), eraser, iconButton("close", words.close, { onclick: () => setOpen(false) })),
    log, element("div", { class: "status" }, status, retry), emailForm, form,
    element("footer", { role: "none" },
      button({ onclick: () => handOver({}) }, words.person), corrector, isWebAddress(privacyUrl) && link(privacyUrl, words.privacy)));
  const root = element("div", { class: "root", lang: language }, launcher, panel);

  // A message keeps its node, so that an open source stays open and a screen reader hears it once.
  const identity = (message) => message.idempotency_key || message.id;

  function render() {
    const { messages, ticket, awaiting_approval } = conversation;
    const wanted = new Set(messages.map(identity));
    for (const [key, view] of shown) if (!wanted.has(key)) view.remove(), shown.delete(key);
    let before = null, hasGrown = false;
    for (const message of messages) {
      if (!shown.has(identity(message))) {
        shown.set(identity(message), messageView(message));
        history.insertBefore(shown.get(identity(message)), before ? before.nextSibling : history.firstChild);
        hasGrown = true;
      }
      before = shown.get(identity(message));
    }
    for (const offer of history.querySelectorAll(".offer")) offer.hidden = !!ticket || offer.parentNode !== history.lastChild;
    const hasMovedOn = kept.unsent.length > 0 || !!ticket?.with_staff;
    for (const choices of history.querySelectorAll(".related")) choices.hidden = hasMovedOn || choices.parentNode !== history.lastChild;
    outgoing.replaceChildren(...kept.unsent.filter((one) => one.text && !wanted.has(one.key)).map((one) => bubble("user", one.text)));
    subtitle.textContent = ticket?.with_staff ? words.withStaff : words.automated;
    emailForm.hidden = !served.sends_email || !ticket || (ticket.has_email && !isCorrecting);
    corrector.hidden = !ticket?.has_email || isCorrecting || !served.sends_email;
    eraser.hidden = !kept.id;
    if (!isSending) say(awaiting_approval || (ticket && messages.at(-1)?.role === "user") ? words.waiting : "");
    if (hasGrown || kept.unsent.length) scroll();
    if (isLoaded) keep(() => ({ isExpecting: !!ticket || awaiting_approval }));
    noteSeen();
    follow();
  }

  // To the end, but never past the first line of the latest message, which may be taller than the log.
  function scroll() {
    const latest = outgoing.lastChild ?? history.lastChild ?? greeting;
    log.scrollTop += latest.getBoundingClientRect().top - log.getBoundingClientRect().top - 8;
  }

  function say(text, canRetry) {
    if (status.textContent !== text) status.textContent = text;
    retry.hidden = !canRetry;
  }

  function noteSeen() {
    const { messages } = conversation;
    const fresh = messages.slice(messages.findIndex((message) => message.id === kept.seen) + 1).filter((message) => message.role !== "user");
    const isLooking = !panel.hidden && !document.hidden;
    badge.hidden = isLooking || !fresh.length;
    badge.replaceChildren(String(fresh.length), element("span", { class: "unseen" }, ` ${words.unread}`));
    if (!isLooking || !fresh.length) return;
    keep(() => ({ seen: fresh.at(-1).id }));
    // Otherwise the reply is emailed too.
    if (fresh.some((message) => message.role === "staff" || !message.outcome) || conversation.ticket?.has_email) call(`conversations/${kept.id}/seen`, { message_id: kept.seen }).catch(() => {});
  }

  async function attempt(action) {
    try {
      await action();
    } catch {
      say(words.failed);
    }
  }

  function forget() {
    following?.abort();
    keep(() => ({ id: null, seen: null, isExpecting: false }));
    conversation = noConversation();
    render();
  }

  // Nothing of the last conversation stays on screen, or arrives later.
  function clearScreen() {
    sending?.abort();
    following?.abort();
    input.value = email.value = "";
    conversation = noConversation();
    render();
    wake();
    say("");
  }

  async function load() {
    for (let failures = 0; kept.id; failures++) {
      try {
        const id = kept.id, loaded = await (await call(`conversations/${id}`)).json();
        if (id === kept.id) conversation = loaded;
        break;
      } catch (error) {
        if (error.status === 404) forget();
        else await pause(backoff(error, failures));
      }
    }
    isLoaded = true;
    render();
  }

  // A connection is held only while staff may write, and only by a tab that is in view.
  async function follow() {
    const isWanted = () => kept.id && !document.hidden && (conversation.ticket || conversation.awaiting_approval);
    if (!isWanted()) return following?.abort();
    if (following) return;
    for (let failures = 0; isWanted(); ) {
      following = new AbortController();
      try {
        for await (const [, transcript] of events(`conversations/${kept.id}/events`, undefined, {}, following)) {
          conversation = transcript;
          failures = 0;
          render();
        }
        await pause(1000);
      } catch (error) {
        if (error.status === 404) forget();
        else if (isWanted()) await pause(backoff(error, failures++));
      }
    }
    following = null;
  }

  function submit(event) {
    event.preventDefault();
    const text = input.value.trim();
    input.value = "";
    if (text) enqueue({ text });
  }

  function choose(text) {
    // The button is about to go. On a touch screen, focus in the box would raise a keyboard over the reply.
    (matchMedia("(pointer: coarse)").matches ? log : input).focus();
    enqueue({ text });
  }

  function handOver(body) {
    input.focus();
    if (body.email || !kept.unsent.some((one) => one.handoff)) enqueue({ handoff: body });
  }

  function saveEmail(event) {
    event.preventDefault();
    isCorrecting = false;
    handOver({ email: email.value });
  }

  function erase() {
    const path = `conversations/${kept.id}`;
    const unlessGone = (error) => (error.status === 404 ? null : Promise.reject(error));
    attempt(async () => {
      const latest = await (await call(path).catch(unlessGone))?.json();
      if (!confirm([words.confirmErase, latest?.has_waiting_return && words.cancelsReturn].filter(Boolean).join(" "))) return;
      // First, or a message that finds its conversation gone would be sent again in a new one.
      keep(() => ({ unsent: [] }));
      sending?.abort();
      await call(path, undefined, { method: "DELETE" }).catch(unlessGone);
      forget();
      clearScreen();
      input.focus();
    });
  }

  function setOpen(isOpen, movesFocus = true) {
    // Where the chat covers the page, Back closes it. The host page's own state is kept for its router.
    const { state } = window.history;
    if (isOpen && innerWidth <= 480 && !state?.novaChat) window.history.pushState({ ...state, novaChat: true }, "");
    if (!isOpen && state?.novaChat) window.history.back();
    panel.hidden = !isOpen;
    launcher.hidden = isOpen;
    keep(() => ({ isOpen }));
    if (movesFocus) (isOpen ? input : launcher).focus();
    if (isOpen && !isLoaded) load();
    noteSeen();
    scroll();
  }

  function paint(colour) {
    root.style.color = CSS.supports("color", colour) ? colour : "#1f5f8b";
    const pen = document.createElement("canvas").getContext("2d");
    pen.fillStyle = root.style.color;
    pen.fillRect(0, 0, 1, 1);
    const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data;
    const light = (channel) => ((channel / 255 + 0.055) / 1.055) ** 2.4;
    const luminance = 0.2126 * light(red) + 0.7152 * light(green) + 0.0722 * light(blue);
    root.style.setProperty("--colour", root.style.color);
    root.style.setProperty("--ink", luminance > 0.179 ? "#000" : "#fff"); // Whichever has more contrast.
    root.style.color = "";
  }

  function onKey(event) {
    event.stopPropagation(); // The host page's shortcuts must not fire as the customer types.
    if (event.key === "Escape") setOpen(false);
    if (event.key === "Enter" && event.target === input && !event.shiftKey && !event.isComposing) submit(event);
    if (event.key === "Tab" && panel.offsetWidth >= innerWidth - 20) {
      // At phone width the panel covers the page, so the focus stays inside it.
      const stops = [...panel.querySelectorAll("button, a")].filter((stop) => stop.offsetParent);
      const [first, last] = event.shiftKey ? [stops.at(-1), stops[0]] : [stops[0], stops.at(-1)];
      if (event.target === last) event.preventDefault(), first.focus();
    }
  }

  function mount() {
    // A single-page shop may add the tag again, with another token.
    const mounted = document.querySelector("nova-assistant");
    if (mounted) return mounted.watchToken?.(script);
    const host = Object.assign(document.createElement("nova-assistant"), { watchToken });
    const shadow = host.attachShadow({ mode: "open" });
    const styles = new CSSStyleSheet(); // Unlike a style element, this passes a strict content security policy.
    styles.replaceSync(`/* styles.css */ /* ../static/layout.css */`);
    shadow.adoptedStyleSheets = [styles];
    shadow.append(root);
    document.body.append(host);
    paint(options.colour || options.color || served.colour);
    panel.addEventListener("keydown", onKey);
    coverAfterClicks(root);
    watchToken(script);
    try {
      // Half a message follows the customer from page to page.
      const [owner, typed] = JSON.parse(sessionStorage.getItem(TYPED_KEY)) ?? [];
      if (typed && (!owner || owner === signedInAs())) input.value = typed;
      sessionStorage.removeItem(TYPED_KEY);
      addEventListener("pagehide", () => input.value && sessionStorage.setItem(TYPED_KEY, JSON.stringify([signedInAs(), input.value])));
    } catch {}
    if (innerWidth > 480 ? kept.isOpen : window.history.state?.novaChat) setOpen(true, false);
    else if (kept.isExpecting || kept.unsent.length) load();
    render();
    sendAll();
    addEventListener("popstate", ({ state }) => innerWidth <= 480 && panel.hidden === !!state?.novaChat && setOpen(panel.hidden));
    addEventListener("online", () => wake());
    document.addEventListener("visibilitychange", () => (document.hidden ? follow() : catchUp()));
    addEventListener("storage", (event) => {
      if (event.key !== STORAGE_KEY || document.hidden) return;
      const [before, after] = [event.oldValue, event.newValue].map((value) => JSON.parse(value) ?? {});
      if (before.id !== after.id || after.unsent?.length < before.unsent?.length) catchUp();
    });
  }

  // Another window may have carried the conversation on.
  function catchUp() {
    const before = { ...kept };
    keep(() => ({}));
    following?.abort();
    // It was erased there, or its customer signed out.
    if (before.id && before.id !== kept.id) clearScreen();
    if (!isLoaded) return;
    if (kept.id) load().then(sendAll);
    else forget();
  }

  if (document.body) mount();
  else addEventListener("DOMContentLoaded", mount);
})();
