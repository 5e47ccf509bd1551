// Which requests and responses are pages. deploy/bridge/nginx/http.conf says the same for nginx.

/** A browser says what a request is for. Other clients are judged by what they accept. */
export function asksForPage({ headers, method, url }: Request): boolean {
  const header = (name: string) => headers.get(name) ?? "";
  if (header("upgrade")) return false;
  if (header("sec-fetch-mode") === "navigate" || header("sec-purpose").startsWith("prefetch"))
    return true;
  if (header("sec-fetch-dest"))
    return ["document", "iframe", "frame"].includes(header("sec-fetch-dest"));
  if (/text\/html/i.test(header("accept"))) return !header("x-requested-with");
  return (
    ["GET", "HEAD"].includes(method) &&
    ["", "*/*"].includes(header("accept")) &&
    !header("user-agent").startsWith("Mozilla") &&
    /(\/[^./]*|\.html?)$/i.test(new URL(url).pathname)
  );
}

/** Whole, readable here, shown and not saved, and in an encoding that has ASCII's bytes. */
export function isPage({ status, headers }: Response): boolean {
  const type = headers.get("content-type") ?? "";
  return (
    (status === 200 || status >= 400) &&
    /^text\/html\s*(;|$)/i.test(type) &&
    !/charset="?(utf-(16|32)|unicode|ucs-)/i.test(type) &&
    /^(|identity|gzip|br)$/.test(headers.get("content-encoding") ?? "") &&
    !/^\s*attachment/i.test(headers.get("content-disposition") ?? "")
  );
}

/** The nonce that a policy wants of a script element. */
export function nonceIn(policy: string): string | undefined {
  for (const directive of ["script-src-elem", "script-src", "default-src"]) {
    const nonce = RegExp(`(?:^|[;,])\\s*${directive}\\s[^;,]*?'nonce-([\\w+/=-]+)'`, "i").exec(
      policy,
    );
    if (nonce) return nonce[1];
  }
  return undefined;
}
