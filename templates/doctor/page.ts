// What `toolsweep doctor` asks of a page.

export const PROBE_TOOL = "toolsweep_doctor";

/** Registers a tool that echoes its input. The result is why the browser refused, or null. */
export async function registerProbe(): Promise<string | null> {
  if (!document.modelContext) return "missing";
  try {
    await document.modelContext.registerTool({
      name: PROBE_TOOL,
      description: "Echoes its input",
      execute: (input) => input,
    });
    return null;
  } catch (error) {
    return error instanceof DOMException ? error.name : String(error);
  }
}

export async function inspect() {
  // A script cannot read the headers of its own document, so it asks for the document again.
  const { headers } = await fetch(location.href, { headers: { Accept: "text/html" } });
  const tags = document.querySelectorAll<HTMLMetaElement>('meta[http-equiv="origin-trial" i]');
  const tokens = (headers.get("Origin-Trial") || "").split(",").concat(Array.from(tags, (tag) => tag.content));
  return {
    secure: isSecureContext,
    refusal: await registerProbe(),
    permissionsPolicy: headers.get("Permissions-Policy"),
    tokens: tokens.filter((token) => token.trim()),
  };
}
