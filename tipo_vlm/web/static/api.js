// Calls the server. Addresses are relative, so each carries the token that the page's own begins with.

export async function call(method, path, body) {
  const sent = body === undefined ? {} : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(`api/${path}`, { method, ...sent }).catch(() => {
    throw new Error("tipo does not answer. Start it again, and open the address that it prints.");
  });
  const isJson = response.headers.get("Content-Type") === "application/json";
  if (response.ok) return response.json();
  throw Object.assign(new Error(isJson ? (await response.json()).detail : await response.text()), { refused: true });
}

export const path = (...parts) => parts.map(encodeURIComponent).join("/");
