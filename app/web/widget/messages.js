// One message, with its sources and buttons.

const { laidOut, linksOf, related, choices, orderCard } = layoutWith(element);

function bubble(role, text, author, inline) {
  const who = element("span", { class: role === "staff" ? "who" : "unseen" }, author ? `${author} · ${words[role]}` : words[role]);
  return element("div", { class: `message ${role}` }, who, element("div", { class: "bubble" }, role === "user" ? text : laidOut(text, inline)));
}

function source(citation) {
  const day = citation.effective_date &&
    new Date(citation.effective_date).toLocaleDateString(words.dates, { dateStyle: "long", timeZone: "UTC" });
  const heading = [...new Set([citation.title, citation.section])].filter(Boolean).join(" › ");
  return element("details", {},
    element("summary", {}, `${words.source} [${citation.number}]: ${heading}${citation.page ? `, ${words.pageNumber} ${citation.page}` : ""}`),
    element("blockquote", {}, citation.text ? laidOut(citation.text) : citation.quote.replaceAll("**", "")),
    element("p", {}, day && element("span", {}, `${words.since} ${day}`), isWebAddress(citation.url) && link(citation.url, words.page)));
}

function rating(message) {
  const thanks = element("span", {});
  const buttons = [true, false].map((helpful) =>
    iconButton("thumb", helpful ? words.helpful : words.unhelpful, {
      class: helpful ? "up" : "down",
      "aria-pressed": message.helpful === helpful,
      onclick: () => attempt(async () => {
        await call(`messages/${message.id}/feedback`, { helpful });
        buttons.forEach((other, position) => other.setAttribute("aria-pressed", helpful === !position));
        thanks.textContent = words.thanks;
      }),
    }));
  return element("div", { class: "rating" }, element("span", {}, words.rate), ...buttons, thanks);
}

const withLinks = (text) => text.split(/(https?:\/\/[^\s<>"]*[\w/])/).map((piece, position) => (position % 2 ? link(piece, piece) : piece));

function messageView(message) {
  // Only the shop's own words are linked: staff's, the nearest page in an offer, and a parcel's tracking page.
  const isLinked = message.role === "staff" || message.outcome === "handoff" || (message.outcome === "answered" && !message.citations.length);
  // The card has the tracking link, and the buttons are the list.
  let text = message.order?.tracking ? message.content.replace(` ${message.order.tracking.url}`, "") : message.content;
  (message.choices ?? []).forEach(({ label }, position) => (text = text.replace(`\n${position + 1}. ${label}`, "")));
  const view = bubble(message.role, text, message.author, isLinked ? withLinks : undefined);
  view.append(...[
    orderCard(message.order),
    linksOf(message.citations, words.links),
    ...message.citations.map(source),
    message.outcome === "answered" && rating(message),
    message.offers_person && button({ class: "primary offer", onclick: () => handOver({}) }, words.accept),
    choices(message.choices ?? [], words.choices, choose),
    related(message.suggestions ?? [], words.related, choose),
  ].filter(Boolean));
  return view;
}
