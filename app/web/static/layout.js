// A reply's paragraphs, lists, tables, links and suggestions. The widget and the console share this,
// and each gives its own builder of elements, in which strings become text nodes.
function layoutWith(element) {
  const ITEM = /^( *)(?:-|(\d{1,3})\.) (.*)/;
  const MARKERS = /(?: ?\[\d+\])+$/;
  const PHONE_LETTERS = 34; // About as many as fit across a table on a phone.
  const cellsOf = (line) => line.split(" | ");

  // The lines of the table that starts at the first of these, if one does.
  function tableLines(lines) {
    const columns = cellsOf(lines[0]).length;
    const end = lines.findIndex((line) => cellsOf(line).length !== columns);
    const alike = end < 0 ? lines : lines.slice(0, end);
    return columns > 1 && alike.length > 1 && !ITEM.test(lines[0]) ? alike : [];
  }

  function table(lines, inline) {
    // A marker is about the whole excerpt, and not its last cell.
    const markers = MARKERS.exec(lines.at(-1))?.[0].trim();
    const [names, ...rows] = [...lines.slice(0, -1), lines.at(-1).replace(MARKERS, "")].map(cellsOf);
    const longestWord = (column) => Math.max(...[names, ...rows].flatMap((row) => row[column].split(" ").map((word) => word.length)));
    const isWide = names.length > 3 || names.reduce((sum, _, column) => sum + longestWord(column) + 2, 0) > PHONE_LETTERS;
    const cell = (text, column) => element("td", { "data-label": names[column] }, element("span", {}, ...inline(text)));
    const box = element("div", { class: isWide ? "table wide" : "table", tabindex: 0, role: "group", "aria-label": names.join(", ") },
      element("table", {},
        element("thead", {}, element("tr", {}, ...names.map((name) => element("th", { scope: "col" }, name)))),
        element("tbody", {}, ...rows.map((row) => element("tr", {}, ...row.map(cell))))));
    return markers ? [box, element("p", {}, markers)] : [box];
  }

  function addParagraph(root, lines, inline) {
    let open = []; // The list items that the next line may stand in, outermost first.
    let prose = null;
    while (lines.length) {
      const rows = tableLines(lines), [, indent, number, text] = ITEM.exec(lines[0]) ?? [];
      const place = open.at(-1)?.item ?? root;
      if (rows.length) {
        place.append(...table(rows, inline));
        prose = null;
      } else if (text !== undefined) {
        open = open.filter((outer) => outer.indent < indent.length);
        const parent = open.at(-1)?.item ?? root, tag = number ? "ol" : "ul";
        if (parent.lastChild?.localName !== tag) parent.append(element(tag, {}));
        // An excerpt may start at step 3, or leave a step out.
        prose = parent.lastChild.appendChild(element("li", number ? { value: number } : {}, ...inline(text)));
        open.push({ indent: indent.length, item: prose });
      } else if (prose) prose.append("\n", ...inline(lines[0]));
      else prose = place.appendChild(element("p", {}, ...inline(lines[0])));
      lines = lines.slice(rows.length || 1);
    }
  }

  // `inline` turns a stretch of text into what is shown for it.
  function laidOut(text, inline = (words) => [words]) {
    const root = element("div", { class: "laid-out" });
    for (const paragraph of text.trim().split(/\n\s*\n/)) addParagraph(root, paragraph.split(/\r?\n/), inline);
    return root;
  }

  const group = (kind, label, members) =>
    members.length > 0 && element("div", { class: kind, role: "group", "aria-label": label }, element("span", { "aria-hidden": "true" }, label), ...members);

  function linksOf(citations, label) {
    const safe = citations.flatMap((citation) => citation.links ?? []).filter(({ url }) => /^(https?:\/\/|mailto:|tel:)/i.test(url));
    const distinct = safe.filter(({ url }, position) => safe.findIndex((other) => other.url === url) === position);
    // Two that are both called "here" are told apart by where they lead.
    const named = (text, url) => (distinct.filter((other) => other.text === text).length > 1 ? url.replace(/^\w+:(\/\/)?/, "") : text);
    return group("links", label, distinct.map(({ text, url }) =>
      element("a", { href: url, rel: "noopener noreferrer", ...(/^http/i.test(url) && { target: "_blank" }) }, named(text, url) || url)));
  }

  const related = (suggestions, label, choose) =>
    group("related", label, suggestions.map((one) => element("button", { type: "button", onclick: () => choose(one.message) }, one.label)));

  const choices = (offered, label, choose) =>
    offered.length > 0 && element("div", { class: "related choices", role: "group", "aria-label": label },
      ...offered.map((one) => element("button", { type: "button", onclick: () => choose(one.message) }, one.label)));

  function orderCard(order) {
    if (!order) return null;
    const link = /^https?:\/\//i.test(order.tracking?.url) && element("a", { href: order.tracking.url, target: "_blank", rel: "noopener noreferrer" }, order.tracking.text);
    return element("div", { class: "order", role: "group", "aria-label": order.number },
      element("div", {}, element("b", {}, order.number), element("span", {}, order.status)),
      element("ul", {}, ...order.items.map((item) => element("li", {}, item))), ...(link ? [link] : []));
  }

  return { laidOut, linksOf, related, choices, orderCard };
}
