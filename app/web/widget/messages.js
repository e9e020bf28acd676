// One message, with its sources and buttons.

function bubble(role, text, author) {
  const who = element("span", { class: role === "staff" ? "who" : "unseen" }, author ? `${author} · ${words[role]}` : words[role]);
  return element("div", { class: `message ${role}` }, who, element("div", { class: "bubble" }, text));
}

function source(citation) {
  const day = citation.effective_date &&
    new Date(citation.effective_date).toLocaleDateString(words.dates, { dateStyle: "long", timeZone: "UTC" });
  const heading = [...new Set([citation.title, citation.section])].filter(Boolean).join(" › ");
  return element("details", {},
    element("summary", {}, `${words.source} [${citation.number}]: ${heading}${citation.page ? `, p. ${citation.page}` : ""}`),
    element("blockquote", {}, citation.quote.replaceAll("**", "")),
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

function messageView(message) {
  const view = bubble(message.role, message.content, message.author);
  // Only the shop's own words are linked: staff's, the nearest page in an offer, and a parcel's tracking page.
  if (message.role === "staff" || message.outcome === "handoff" || (message.outcome === "answered" && !message.citations.length)) {
    const pieces = message.content.split(/(https?:\/\/[^\s<>"]*[\w/])/);
    view.lastChild.replaceChildren(...pieces.map((piece, position) => (position % 2 ? link(piece, piece) : piece)));
  }
  view.append(...message.citations.map(source));
  if (message.outcome === "answered") view.append(rating(message));
  if (message.offers_person) view.append(button({ class: "primary offer", onclick: () => handOver({}) }, words.accept));
  return view;
}
