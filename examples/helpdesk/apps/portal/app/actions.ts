'use server';

import { revalidatePath } from 'next/cache';
import { db, TOPICS } from '@/lib/requests';

export async function createRequest(form: FormData) {
  const subject = String(form.get('subject') ?? '').trim();
  const topic = String(form.get('topic'));
  if (subject.length < 3 || subject.length > 80)
    throw new Error('The subject must be 3 to 80 characters long');
  if (!TOPICS.includes(topic)) throw new Error('No such topic');
  db.requests.unshift({ id: String(db.nextId++), subject, topic, escalated: false });
  revalidatePath('/');
}
