// What the server says. coordinator/review/page_data.cc makes most of it.

export type Status =
  | "discovered" | "approved" | "rejected" | "integrated" | "verified" | "failed" | "skipped" | "unknown";
export type Risk = "read-only" | "client" | "server";

export interface Row {
  id: string;
  /** Stands for the whole entry. A decision counts only while it still fits. */
  seal: string;
  status: Status;
  risk: Risk;
  /** Empty unless the tool is behind a gate that nobody has lifted. */
  gate: string;
  description: string;
  app: string;
  area: string;
  owners: string[];
  file: string;
  route: string;
  reaches: string;
  priority: string;
  unwired: string;
  findings: string[];
  failure: string;
}

export interface Detail extends Row {
  kind: string;
  auth: string[];
  seenBy: string;
  notSeenBy: string;
  inputSchema: unknown;
  annotations: unknown;
  example: unknown;
  cleanup: string;
  notes: string;
  approval: { note: string; at: string; productionSideEffect: string; liftedGate: string } | null;
  lastFailure: { check: string; diagnosis: string; detail: string; role: string; hasScreenshot: boolean } | null;
  results: { role: string; outcome: "passed" | "absent" | "failed"; checks: string[]; unproven: string[] }[];
  fillOnly: boolean;
  disposableData: boolean;
  bridged: boolean;
  inCode: boolean;
}

export interface Excerpt {
  file: string;
  line: number;
  firstLine: number;
  lines: string[];
}

export interface Chain {
  note: string;
  legs: { title: string; steps: Excerpt[] }[];
}

export interface Patch {
  inCode: boolean;
  refusal: string;
  files: { path: string; setup: boolean; generated: boolean; diff: string }[];
}

export interface Policy {
  commits: string | null;
  commitState: boolean | null;
  disposableData: boolean;
}

export interface Overview {
  name: string;
  hasGit: boolean;
  phase: string;
  scope: string;
  next: string;
  policy: Policy;
  hasPolicy: boolean;
  blockers: string[];
  log: string[];
}

export interface WorkerState {
  name: string;
  remote: boolean;
  hasBrowser: boolean;
  job: string;
  jobsDone: number;
  lost: boolean;
}

export interface Live {
  seconds: number;
  activity: string;
  item: string;
  done: number;
  total: number;
  notes: string[];
  workers: WorkerState[];
}

export interface News {
  edition: number;
  problem: string;
  live: Live | null;
  overview?: Overview;
  complete?: boolean;
  rows?: Row[];
}

export type Sealed = [id: string, seal: string];

export interface Approval {
  note: string;
  fillOnly: boolean;
  productionEffect: string;
  liftGate: string;
}

export type Decision =
  | ({ action: "approve"; tools: Sealed[] } & Approval)
  | { action: "edit"; tools: Sealed[]; name: string; description: string }
  | { action: "bulk" | "reject" | "undecide" | "retry"; tools: Sealed[] }
  | { action: "policy"; policy: Policy; was: Policy };

export interface Outcome {
  tools?: Sealed[];
  refused?: string;
  commentsKeptIn?: string;
}
