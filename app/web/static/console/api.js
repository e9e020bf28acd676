// Calls the API with the staff key, which is kept only for as long as the tab is open.

const ROLES = ["agent", "editor", "admin"];

export const session = {
  role: "agent",
  get key() { return sessionStorage.getItem("staff key"); },
  get staff() { return sessionStorage.getItem("staff name") ?? localStorage.getItem("staff name") ?? ""; },
  start(staff, key) {
    if (staff !== sessionStorage.getItem("staff name")) sessionStorage.clear();
    for (const storage of [localStorage, sessionStorage]) storage.setItem("staff name", staff);
    sessionStorage.setItem("staff key", key);
  },
  // What they had typed is still there when they sign in again.
  expire() {
    sessionStorage.removeItem("staff key");
    location.reload();
  },
  async end() {
    await request("me/sign-out", {}).catch(() => {});
    sessionStorage.clear();
    location.reload();
  },
};

export const may = (role) => ROLES.indexOf(session.role) >= ROLES.indexOf(role);

export async function request(path, body, { key = session.key, staff = session.staff, headers, method = body ? "POST" : "GET" } = {}) {
  const response = await fetch(`v1/${path}`, {
    method,
    cache: "no-store",
    headers: {
      Authorization: `Bearer ${key}`, "Staff-Name": encodeURIComponent(staff),
      "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json", ...headers,
    },
    body: body instanceof Blob ? body : body && JSON.stringify(body),
  }).catch(() => Promise.reject(new Error("The server cannot be reached.")));
  if (response.ok) return response;
  if (response.status === 401 && session.key) session.expire();
  const problem = await response.json().catch(() => ({}));
  throw Object.assign(new Error(problem.detail ?? `The server answered ${response.status}.`), { status: response.status });
}

export const api = async (path, body, headers) => (await request(path, body, { headers })).json();

export const put = async (path, body) => (await request(path, body, { method: "PUT" })).json();
export const patch = async (path, body) => (await request(path, body, { method: "PATCH" })).json();
export const remove = (path) => request(path, undefined, { method: "DELETE" });

export async function everything(path) {
  const items = [];
  for (let cursor = 0; cursor !== null; ) {
    const page = await api(`${path}${path.includes("?") ? "&" : "?"}limit=200&cursor=${cursor}`);
    items.push(...page.items);
    cursor = page.next;
  }
  return items;
}

export const download = async (path, name = path.split("?")[0].split("/").pop()) => save(await (await request(path)).blob(), name);

export function save(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}
