import { incidents } from '$lib/server/incidents.js';

export function POST() {
  incidents.reset();
  return new Response(null, { status: 204 });
}
