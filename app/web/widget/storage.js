// What outlives the page: the conversation's id, and messages that the server has yet to confirm.

const STORAGE_KEY = `nova-assistant ${server}`;
const BLANK = { id: null, unsent: [], isOpen: false, seen: null, isExpecting: false };
const kept = { ...BLANK };
let canStore = true; // Where storage is blocked or full, the chat lasts as long as the page.
try { JSON.parse(localStorage.getItem(STORAGE_KEY)); } catch { canStore = false; }

// Every window of the shop shares this, so each change is made to what is stored now.
function keep(changes) {
  if (canStore) Object.assign(kept, BLANK, JSON.parse(localStorage.getItem(STORAGE_KEY)));
  Object.assign(kept, changes(kept));
  try {
    if (kept.id || kept.unsent.length || kept.isOpen) localStorage.setItem(STORAGE_KEY, JSON.stringify(kept));
    else localStorage.removeItem(STORAGE_KEY); // A mere visit stores nothing.
  } catch {
    canStore = false;
  }
}
const amend = (key, change) => keep(({ unsent }) => ({ unsent: unsent.flatMap((one) => (one.key === key ? change(one) : one)) }));
