// What outlives the page: the conversation's id, and messages that the server has yet to confirm.

const STORAGE_KEY = `nova-assistant ${server}`;
const TYPED_KEY = `${STORAGE_KEY} typed`;
const BLANK = { id: null, owner: null, unsent: [], isOpen: false, seen: null, isExpecting: false };
const kept = { ...BLANK };
let canStore = false; // Where storage is blocked or full, the chat lasts as long as the page.

function openStorage() {
  try {
    Object.assign(kept, BLANK, JSON.parse(localStorage.getItem(STORAGE_KEY)));
    canStore = true;
  } catch {}
}

// Every window of the shop shares this, so each change is made to what is stored now.
function keep(changes) {
  if (canStore) {
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY));
    // Somebody else has signed in, in another window. This one neither shows their chat nor touches it.
    if (stored?.owner && stored.owner !== signedInAs() && stored.owner !== kept.owner) canStore = false;
    Object.assign(kept, BLANK, canStore && stored);
  }
  Object.assign(kept, changes(kept));
  try {
    if (!canStore) return;
    if (kept.id || kept.unsent.length || kept.isOpen) localStorage.setItem(STORAGE_KEY, JSON.stringify(kept));
    else localStorage.removeItem(STORAGE_KEY); // A mere visit stores nothing.
  } catch {
    canStore = false;
  }
}

const amend = (key, change) => keep(({ unsent }) => ({ unsent: unsent.flatMap((one) => (one.key === key ? change(one) : one)) }));
