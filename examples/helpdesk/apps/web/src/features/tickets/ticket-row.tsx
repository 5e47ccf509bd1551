import { Alert, Badge, Button, ConfirmDialog, Menu, MenuItem } from '@helpdesk/ui';
import { useState } from 'react';
import { Link } from 'react-router-dom';

import { useCanRemove, useCanWrite } from '@/features/auth/api';

import { useCloseTicket, useDeleteTicket, useStarTicket, type Ticket } from './api';

export function TicketRow({ ticket }: { ticket: Ticket }) {
  const [confirming, setConfirming] = useState(false);
  const canRemove = useCanRemove(ticket.requesterId);
  const canWrite = useCanWrite();
  const starTicket = useStarTicket();
  const closeTicket = useCloseTicket();
  const deleteTicket = useDeleteTicket();

  return (
    <tr>
      <td>
        <Button
          variant="ghost"
          aria-label="Star ticket"
          aria-pressed={ticket.starred}
          onClick={() => starTicket.mutate({ id: ticket.id, starred: !ticket.starred })}
        >
          {ticket.starred ? '★' : '☆'}
        </Button>
      </td>
      <td>
        <Link to={`/tickets/${ticket.id}`}>{ticket.subject}</Link>
        <Alert error={starTicket.error ?? closeTicket.error} />
      </td>
      <td>{ticket.requester}</td>
      <td>
        <Badge tone={ticket.priority}>{ticket.priority}</Badge>
      </td>
      <td>
        <Badge tone={ticket.status}>{ticket.status}</Badge>
      </td>
      <td>
        {canWrite && (
          <Menu label="Ticket actions">
            <MenuItem disabled={ticket.status === 'closed'} onSelect={() => closeTicket.mutate(ticket.id)}>
              Close ticket
            </MenuItem>
            {canRemove && <MenuItem onSelect={() => setConfirming(true)}>Delete ticket</MenuItem>}
          </Menu>
        )}
        <ConfirmDialog
          open={confirming}
          title="Delete this ticket?"
          confirmLabel="Delete"
          loading={deleteTicket.isPending}
          onConfirm={() => deleteTicket.mutate(ticket.id)}
          onClose={() => setConfirming(false)}
        >
          <p>The ticket and its comments will be gone for good.</p>
          <Alert error={deleteTicket.error} />
        </ConfirmDialog>
      </td>
    </tr>
  );
}
