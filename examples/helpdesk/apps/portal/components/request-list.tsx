'use client';

import { useRouter } from 'next/navigation';
import { useState } from 'react';
import type { SupportRequest } from '@/lib/requests';
import { ConfirmButton } from './confirm-button';

export function RequestList({ requests }: { requests: SupportRequest[] }) {
  const router = useRouter();
  const [search, setSearch] = useState('');
  const matches = requests.filter((request) => request.subject.toLowerCase().includes(search.toLowerCase()));

  async function escalate(id: string) {
    await fetch(`/api/requests/${id}/escalate`, { method: 'POST' });
    router.refresh();
  }

  async function remove(id: string) {
    await fetch(`/api/requests/${id}`, { method: 'DELETE' });
    router.refresh();
  }

  return (
    <section>
      <input
        type="search"
        aria-label="Search requests"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <ul>
        {matches.map((request) => (
          <li key={request.id}>
            <b>{request.subject}</b> <i>{request.topic}</i> {request.escalated && <mark>Escalated</mark>}
            <ConfirmButton
              label="Escalate request"
              question="Ask a manager to look?"
              onConfirm={() => escalate(request.id)}
            />
            <ConfirmButton
              label="Delete request"
              question="Delete it for good?"
              onConfirm={() => remove(request.id)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
