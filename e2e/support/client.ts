/** The HTTP API with one key. A string body is sent as it is, so that numbers keep their digits. */
export function apiClient(url: string, key: string) {
  async function call(method: string, path: string, body?: object | string) {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    const text = await response.text();
    return { status: response.status, text, json: JSON.parse(text) };
  }
  async function succeed(method: string, path: string, body?: object | string) {
    const { status, text, json } = await call(method, path, body);
    if (status >= 300) throw new Error(`${method} ${path} answered ${status}: ${text}`);
    return json;
  }
  return {
    key,
    call,
    succeed,
    raise: (body: object | string) => succeed("POST", "/escalations", body),
    get: (id: string) => succeed("GET", `/escalations/${id}`),
    wait: (id: string) => succeed("GET", `/escalations/${id}?wait=30`),
    post: (id: string, verb: string, body: object = {}) =>
      succeed("POST", `/escalations/${id}/${verb}`, body),
  };
}

export function question(text = "Which region?") {
  return { questions: [{ question: text, options: ["EU", "US"] }] };
}

export function approval(values: object = { order: 812, amount: 50 }) {
  return { action: { tool: "refund", arguments: values } };
}
