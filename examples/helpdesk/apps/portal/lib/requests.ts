export interface SupportRequest {
  id: string;
  subject: string;
  topic: string;
  escalated: boolean;
}

export const TOPICS = ['Billing', 'Hardware', 'Software'];

const seed = () => ({
  nextId: 3,
  requests: [
    { id: '1', subject: 'The scanner skips pages', topic: 'Hardware', escalated: false },
    { id: '2', subject: 'An example of a wrong invoice', topic: 'Billing', escalated: false },
  ] as SupportRequest[],
});

// Each route is bundled with its own copy of this module, so the data lives in a global.
const shared = globalThis as { portalData?: ReturnType<typeof seed> };
export const db = (shared.portalData ??= seed());

export function resetData() {
  Object.assign(db, seed());
}
