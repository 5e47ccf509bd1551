import { Alert, Badge } from '@helpdesk/ui';
import { useParams } from 'react-router-dom';

import { useCanWrite } from '@/features/auth/api';
import { CommentForm } from '@/features/comments/comment-form';
import { CommentList } from '@/features/comments/comment-list';
import { useTicket } from '@/features/tickets/api';

export function TicketPage() {
  const { ticketId = '' } = useParams();
  const { data: ticket, error } = useTicket(ticketId);
  const canWrite = useCanWrite();

  if (!ticket) return <Alert error={error} />;
  return (
    <>
      <div className="page-title">
        <h1>{ticket.subject}</h1>
        <Badge tone={ticket.status}>{ticket.status}</Badge>
      </div>
      <section className="card">
        <p className="muted">
          #{ticket.id} from {ticket.requester}, {ticket.priority} priority{ticket.blocking && ', blocking'}
        </p>
        <p>{ticket.description}</p>
      </section>
      <section className="card">
        <h2>Comments</h2>
        <CommentList ticketId={ticket.id} />
        {canWrite && <CommentForm ticketId={ticket.id} />}
      </section>
    </>
  );
}
