import { RequestList } from '@/components/request-list';
import { db, TOPICS } from '@/lib/requests';
import { createRequest } from './actions';

export const dynamic = 'force-dynamic';

export default function RequestsPage() {
  return (
    <>
      <h1>Your requests</h1>
      <form action={createRequest}>
        <label>
          Subject <input name="subject" required minLength={3} maxLength={80} />
        </label>
        <label>
          Topic
          <select name="topic">
            {TOPICS.map((topic) => (
              <option key={topic}>{topic}</option>
            ))}
          </select>
        </label>
        <button type="submit">Create request</button>
      </form>
      <RequestList requests={db.requests} />
    </>
  );
}
