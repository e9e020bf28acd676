// Who is signed in to the shop. A signed-in customer's conversation is shown to nobody else.
let tokenHolder = script;
// Taken out of storage, but kept while the page lasts, since a shop's script may set the token late.
let setAside = null;
const customerToken = () => tokenHolder.dataset.customerToken || undefined;

// A short digest of the token's address, so that a renewed token is the same customer and no address is stored.
function signedInAs() {
  try {
    const { email } = JSON.parse(atob(customerToken().split(".")[1].replaceAll("-", "+").replaceAll("_", "/")));
    return [...email.trim().toLowerCase()].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(), 16777619), 2166136261).toString(36);
  } catch {
    return null;
  }
}

function watchToken(holder) {
  tokenHolder = holder;
  new MutationObserver(noteCustomer).observe(holder, { attributeFilter: ["data-customer-token"] });
  noteCustomer();
}

// The page has just said who is signed in. A guest's conversation becomes that customer's.
function noteCustomer() {
  const owner = signedInAs(), before = { ...kept };
  openStorage();
  if (kept.owner && kept.owner !== owner) {
    setAside = { ...kept };
    keep(({ isOpen }) => ({ ...BLANK, isOpen }));
  }
  const isBack = setAside?.owner === owner && !kept.id && !kept.unsent.length;
  keep(({ isOpen }) => ({ ...(isBack && setAside), owner, isOpen }));
  if (isBack) setAside = null;
  if (before.owner && before.owner !== owner) clearScreen();
  if (kept.id && kept.id !== before.id && (isLoaded || isBack)) load().then(sendAll);
}
