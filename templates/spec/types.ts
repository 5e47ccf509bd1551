// ---- What the manifest says

export type Values = Record<string, unknown>;

export interface Property {
  type?: string;
  enum?: unknown[];
  pattern?: string;
  format?: string;
  maxLength?: number;
  [keyword: string]: unknown;
}

export interface Schema {
  properties?: Record<string, Property>;
  required?: string[];
  [keyword: string]: unknown;
}

/** `role` is null for a visitor. `place` is a page on which the tool was last found. */
export interface Visit {
  role: string | null;
  presence: "required" | "optional" | "forbidden";
  place?: string;
}

export interface Tool {
  id: string;
  description: string;
  kind: "imperative" | "declarative";
  mutating: false | "client" | "server";
  routes: string[];
  /** Routes whose pages may link to the tool's own. */
  linkedFrom?: string[];
  /** The tool that makes the record or the row which this one needs. */
  needs?: string;
  visits: Visit[];
  inputSchema: Schema;
  annotations?: Record<string, boolean>;
  examples: { valid: Values; invalid?: Values | null };
  expect?: { result?: string | null; navigation?: string | null; shownOn?: string };
  effects?: { kind: string; method?: string | null; path?: string | null }[];
  /** How its controls are found. A tool that was wired by hand has none. */
  drive?: { read?: string; row?: boolean; [key: string]: unknown };
  undo?: "remove" | "restore" | "repeat";
  /** It only fills in, and the test takes the last step as a person would. */
  leavesLastClick?: boolean;
  /** Why it is not checked. */
  skip?: string;
}

export interface Login {
  steps?: Record<string, string>[];
  command?: string;
  storageState?: string;
}

export interface App {
  name: string;
  root: string;
  /** A static site has none, and is served from `root`. */
  baseUrl?: string;
  backendOrigins?: string[];
  startCommand?: string;
  resetCommand?: string;
  routeParams?: Values;
  /** Requests that only read although they are no GET, as "POST /api/query". */
  readRequests?: string[];
  disposableData: boolean;
  logins: Record<string, Login>;
  tools: Tool[];
}
