import { fail } from '@sveltejs/kit';

import { incidents } from '$lib/server/incidents.js';

/** @type {import('./$types').PageServerLoad} */
export function load({ url }) {
  return { incidents: incidents.search(url.searchParams.get('q') ?? '') };
}

/** @satisfies {import('./$types').Actions} */
export const actions = {
  async report({ request }) {
    const data = await request.formData();
    const title = String(data.get('title') ?? '').trim();
    if (title.length < 3) return fail(422, { error: 'Describe the problem in at least 3 characters' });
    incidents.create({ title, service: String(data.get('service')) });
  },

  async confirm({ request }) {
    const data = await request.formData();
    if (!incidents.addAffected(data.get('id'))) return fail(404, { error: 'That incident is over' });
  },

  async dismiss({ request }) {
    const data = await request.formData();
    incidents.delete(data.get('id'));
  },
};
