import { Alert } from '@helpdesk/ui';
import { useSearchParams } from 'react-router-dom';

import { useCanWrite } from '@/features/auth/api';
import { usePreferences } from '@/features/settings/preferences';
import { useTickets } from '@/features/tickets/api';
import { NewTicketButton } from '@/features/tickets/new-ticket';
import { TicketFilters } from '@/features/tickets/ticket-filters';
import { TicketRow } from '@/features/tickets/ticket-row';

export function TicketsPage() {
  const [searchParams] = useSearchParams();
  const { data: tickets, error } = useTickets(searchParams);
  const { compactRows } = usePreferences();
  const canWrite = useCanWrite();

  return (
    <>
      <div className="page-title">
        <h1>Tickets</h1>
        {canWrite && <NewTicketButton />}
      </div>
      <section className="card">
        <TicketFilters />
        <Alert error={error} />
        <table className={compactRows ? 'compact' : undefined}>
          <thead>
            <tr>
              <th aria-label="Starred" />
              <th>Subject</th>
              <th>Requester</th>
              <th>Priority</th>
              <th>Status</th>
              <th aria-label="Actions" />
            </tr>
          </thead>
          <tbody>{tickets?.map((ticket) => <TicketRow key={ticket.id} ticket={ticket} />)}</tbody>
        </table>
        {tickets?.length === 0 && <p className="muted">No tickets match.</p>}
      </section>
    </>
  );
}
