// Calls the API with the staff key, which is kept only for as long as the tab is open.

export const session = {
  get key() { return sessionStorage.getItem("staff key"); },
  get staff() { return localStorage.getItem("staff name") ?? ""; },
  start(staff, key) {
    localStorage.setItem("staff name", staff);
    sessionStorage.setItem("staff key", key);
  },
  end() {
    sessionStorage.removeItem("staff key");
    location.reload();
  },
};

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
  if ([401, 403].includes(response.status) && session.key) session.end();
  const problem = await response.json().catch(() => ({}));
  throw Object.assign(new Error(problem.detail ?? `The server answered ${response.status}.`), { status: response.status });
}

export const api = async (path, body, headers) => (await request(path, body, { headers })).json();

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
