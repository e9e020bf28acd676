// Calls to the server, and its event streams.

const SILENCE_MS = 45000; // The server sends a comment every 15 s, so this much silence is a dead line.

async function call(path, body, { method = body ? "POST" : "GET", headers, signal } = {}) {
  const response = await fetch(`${server}v1/${path}`, {
    method, signal, credentials: "omit", cache: "no-store", body: body && JSON.stringify(body),
    headers: { ...(body && { "Content-Type": "application/json" }), ...(staffKey && { Authorization: `Bearer ${staffKey}` }), ...headers },
  });
  if (response.ok) return response;
  throw Object.assign(new Error(), { status: response.status, wait: Number(response.headers.get("Retry-After")) });
}

async function* events(path, body, headers, controller = new AbortController()) {
  let timer;
  const expectMore = () => (clearTimeout(timer), (timer = setTimeout(() => controller.abort(), SILENCE_MS)));
  try {
    expectMore();
    const response = await call(path, body, { headers, signal: controller.signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", read; !(read = await reader.read()).done; ) {
      expectMore();
      const frames = (rest + read.value).split("\n\n");
      rest = frames.pop();
      for (const frame of frames) {
        const found = /^event: (\w+)\ndata: (.*)/m.exec(frame);
        controller.signal.throwIfAborted();
        if (found) yield [found[1], JSON.parse(found[2])];
      }
    }
  } finally {
    clearTimeout(timer);
  }
}

const backoff = (error, failures) => 1000 * (error.wait || Math.min(2 ** failures, 30));
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function isRefusedHere() {
  const isRefused = await fetch(`${server}widget-origin`, { signal: AbortSignal.timeout(3000) }).then((reply) => reply.json()).catch(() => {}) === false;
  if (isRefused) console.error(`Add ${location.origin} to NOVA_CORS_ORIGINS.`);
  return isRefused;
}
