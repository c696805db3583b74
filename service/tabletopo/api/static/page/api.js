// The public REST API. A refusal is thrown as an Error with the problem's status, code and faults.

export async function request(url, options = {}) {
  const answer = await fetch(url, options);
  if (answer.ok) return answer;
  const problem = await answer.json().catch(() => ({ status: answer.status, detail: answer.statusText }));
  throw Object.assign(new Error(problem.detail), problem);
}

export const withQuery = (path, values) => `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(values)}`;

export const get = async (path, values = {}, options) => (await request(withQuery(path, values), options)).json();

export function post(path, body, { token, signal } = {}) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  return request(path, { method: "POST", headers, body: JSON.stringify(body), signal });
}

export const send = async (...call) => (await post(...call)).json();

/** Whether other devices could reach this page at its present address. */
export const reachable = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** What gives a printed sheet its QR code. */
export const baseUrl = reachable ? { baseUrl: location.origin } : {};
