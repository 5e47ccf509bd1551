// Addresses are relative to the page, whose own address holds the token.

async function json<Answer>(request: Promise<Response>): Promise<Answer> {
  const response = await request.catch(() => {
    throw new Error("`toolsweep review` does not answer. Start it again, and open the address that it prints");
  });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Answer;
}

export function get<Answer>(path: string, query: Record<string, string>): Promise<Answer> {
  return json(fetch(`api/${path}?${new URLSearchParams(query)}`));
}

export function post<Answer>(path: string, body: unknown): Promise<Answer> {
  const headers = { "Content-Type": "application/json" };
  return json(fetch(`api/${path}`, { method: "POST", headers, body: JSON.stringify(body) }));
}

/** The server words its errors for a terminal, after "toolsweep: ". */
export function sentence(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  const isToolName = /^\S*[_.]/.test(text);
  return (isToolName ? text : text.charAt(0).toUpperCase() + text.slice(1)).replace(/\.?$/, ".");
}
