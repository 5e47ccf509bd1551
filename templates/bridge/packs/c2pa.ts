// Reports the Content Credentials of the page's images.

import { all } from "../../runtime/dom.js";
import { readCredentials } from "../c2pa/library.js";
import { unchecked, type Report } from "../c2pa/report.js";
import type { BridgeTool, Pack } from "../pack.js";

const IMAGES_PER_SCAN = 20;
const MAX_IMAGE_BYTES = 64 * 2 ** 20;
const DOWNLOAD_MS = 30_000;
const MAX_TEXT = 300;

interface PageImage {
  address: string;
  /** What the agent sees and gives back. An image that is written into the page has a long address. */
  url: string;
  alt: string;
}

/** Each file once, in the variant that the browser has chosen to show. */
function imagesOfPage(): PageImage[] {
  const images = new Map<string, PageImage>();
  for (const { currentSrc, src, alt } of all("img") as HTMLImageElement[]) {
    const address = currentSrc || src;
    if (!address || images.has(address)) continue;
    const url = address.startsWith("data:") ? `data:image-${images.size + 1}` : address;
    images.set(address, { address, url, alt: alt.slice(0, MAX_TEXT) });
  }
  return Array.from(images.values());
}

/** Stops at the limit, whatever length the server has declared. */
async function download(address: string): Promise<Blob | string> {
  const signal = AbortSignal.timeout(DOWNLOAD_MS);
  // The copy in the cache is the one that the visitor sees.
  const response = await fetch(address, {
    cache: "force-cache",
    headers: { accept: "image/*" },
    referrerPolicy: "same-origin",
    signal,
  });
  if (!response.ok) return `The server answered ${response.status}.`;
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const body = response.body?.getReader();
  for (let size = 0, next; body && !(next = await body.read()).done; chunks.push(next.value)) {
    size += next.value.length;
    if (size > MAX_IMAGE_BYTES) {
      await body.cancel();
      return `It is larger than ${MAX_IMAGE_BYTES / 2 ** 20} MiB.`;
    }
  }
  return new Blob(chunks, { type: response.headers.get("content-type")?.split(";")[0] ?? "" });
}

async function examine({ address }: PageImage): Promise<Report> {
  const image = await download(address).catch(
    () => "The page may show this image but not read it, or its server does not answer.",
  );
  return typeof image === "string" ? unchecked(image) : readCredentials(image);
}

const annotations = { readOnlyHint: true, untrustedContentHint: true };

const scan: BridgeTool = {
  name: "scan_images_c2pa",
  description:
    "Checks the Content Credentials (C2PA) of the images on this page. For each image: whether its " +
    "credentials are valid, invalid or absent, who signed them, and whether that signer is trusted. " +
    "Absent credentials say nothing about whether an image is genuine.",
  inputSchema: {
    type: "object",
    properties: {
      offset: { type: "integer", minimum: 0, description: "The nextOffset of an earlier scan" },
    },
    additionalProperties: false,
  },
  annotations,
  async execute({ offset = 0 }, options) {
    if (typeof offset !== "number" || !Number.isInteger(offset) || offset < 0)
      return { error: "offset must be a whole number, 0 or more." };
    const found = imagesOfPage();
    const end = offset + IMAGES_PER_SCAN;
    const images = [];
    for (const image of found.slice(offset, end)) {
      if (options?.signal?.aborted) break;
      images.push({ url: image.url, alt: image.alt, ...(await examine(image)).summary });
    }
    return { total: found.length, images, ...(end < found.length && { nextOffset: end }) };
  },
};

const inspect: BridgeTool = {
  name: "inspect_image_c2pa",
  description:
    "Reads the Content Credentials (C2PA) of one image on this page: their validity and signer, and " +
    "what they claim about how the image was made and edited, such as by generative AI.",
  inputSchema: {
    type: "object",
    properties: {
      url: { type: "string", description: "The image's url, as the page or a scan gives it" },
    },
    required: ["url"],
    additionalProperties: false,
  },
  annotations,
  async execute({ url }) {
    // Any other address would be a request with the visitor's cookies that the page never makes.
    const wanted = typeof url === "string" && URL.parse(url, document.baseURI)?.href;
    const image = imagesOfPage().find((each) => each.url === wanted || each.address === wanted);
    if (!image) return { error: `No image on this page has that url. ${scan.name} lists them.` };
    const { summary, claims } = await examine(image);
    return { url: image.url, alt: image.alt, ...summary, claims };
  },
};

const start: Pack = async (registry) => {
  await Promise.all([scan, inspect].map(async (tool) => registry.registerTool(tool)));
};
export default start;
