// toolsweep puts the real values in place of this module.

import type { App } from "./types.js";

export declare const APPS: App[];

/** An expression whose value is the exports of templates/verify/spec.ts. */
export declare const PAGE_HELPERS: string;
