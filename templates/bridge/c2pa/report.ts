// What an agent is told about one image.

import type { Action, Manifest, ManifestStore } from "@contentauth/c2pa-types";

export interface Summary {
  /** `unchecked`: the image or its credentials could not be read, so nothing is known. */
  credentials: "valid" | "invalid" | "absent" | "unchecked";
  /** True only for valid credentials whose signer is on the site's trust list. */
  trusted: boolean;
  reason?: string;
  /** As the certificate names itself, which proves nothing unless it is trusted. */
  signer?: string | undefined;
  /** The validation codes of the C2PA specification that failed. */
  problems?: string[];
}

export interface Report {
  summary: Summary;
  /** What the credentials claim. */
  claims?: object;
}

/** Whoever made the image wrote these texts and lists, at any length. */
const MAX_TEXT = 200;
const MAX_ITEMS = 20;

function clip(text: unknown): string | undefined {
  return typeof text === "string" ? text.slice(0, MAX_TEXT) : undefined;
}

export function unchecked(reason: string): Report {
  return { summary: { credentials: "unchecked", trusted: false, reason } };
}

function actionsOf({ assertions = [] }: Manifest): Action[] {
  return assertions
    .filter(({ label }) => label.startsWith("c2pa.actions"))
    .flatMap(({ data }) => (data as { actions?: Action[] } | null)?.actions ?? []);
}

function claimsOf(manifest: Manifest): object {
  return {
    title: clip(manifest.title),
    generator: clip(manifest.claim_generator_info?.[0]?.name ?? manifest.claim_generator),
    signedAt: clip(manifest.signature_info?.time),
    actions: actionsOf(manifest)
      .slice(0, MAX_ITEMS)
      .map(({ action, softwareAgent, digitalSourceType }) => ({
        action: clip(action),
        software: clip(typeof softwareAgent === "object" ? softwareAgent?.name : softwareAgent),
        digitalSourceType: clip(digitalSourceType),
      })),
    ingredients: (manifest.ingredients ?? []).slice(0, MAX_ITEMS).map((ingredient) => ({
      title: clip(ingredient.title),
      relationship: clip(ingredient.relationship),
      hasCredentials: Boolean(ingredient.active_manifest),
    })),
  };
}

export function reportOfStore(store: ManifestStore, hasTrustList: boolean): Report {
  const manifest = store.manifests?.[store.active_manifest ?? ""];
  const trusted = store.validation_state === "Trusted";
  const isValid = trusted || store.validation_state === "Valid";
  const signature = manifest?.signature_info;
  const summary: Summary = {
    credentials: isValid ? "valid" : "invalid",
    trusted,
    signer: clip([signature?.common_name, signature?.issuer].filter(Boolean).join(", ") || null),
  };
  if (!isValid) {
    const codes = new Set(store.validation_status?.map(({ code }) => code.slice(0, MAX_TEXT)));
    summary.reason =
      "The credentials fail validation, so nothing that they claim can be relied on.";
    summary.problems = Array.from(codes).slice(0, MAX_ITEMS);
  } else if (!trusted) {
    summary.reason = hasTrustList
      ? "The signer is not on this site's trust list."
      : "This site has no trust list, so anyone may be the signer.";
  }
  return manifest ? { summary, claims: claimsOf(manifest) } : { summary };
}

/** The library throws the name of its error, such as `C2pa(JumbfNotFound)`. */
export function reportOfError(message: string): Report {
  const name = /^C2pa\((\w+)/.exec(message)?.[1] ?? "";
  if (name === "JumbfNotFound") return { summary: { credentials: "absent", trusted: false } };
  if (name.startsWith("RemoteManifest"))
    return unchecked("Its credentials are stored at another address, which is not contacted.");
  const reason = message.slice(0, MAX_TEXT);
  // These come from parsing credentials that are there.
  if (/^(Jumbf|Claim|Assertion|Cose|InvalidClaim|InvalidManifest|TooManyManifest|Cbor)/.test(name))
    return { summary: { credentials: "invalid", trusted: false, reason } };
  return unchecked(`The file cannot be read: ${reason}`);
}
