import { Alert, Button, Checkbox, Dialog, SelectField, TextArea, TextField } from '@helpdesk/ui';
import { zodResolver } from '@hookform/resolvers/zod';
import { useState } from 'react';
import { useForm } from 'react-hook-form';

import { newTicketSchema, useCreateTicket, type NewTicket } from './api';

function TicketForm({ onDone }: { onDone: () => void }) {
  const createTicket = useCreateTicket();
  const {
    register,
    handleSubmit,
    formState: { errors },
  } = useForm<NewTicket>({ resolver: zodResolver(newTicketSchema), defaultValues: { priority: 'normal' } });

  return (
    <form onSubmit={handleSubmit((values) => createTicket.mutate(values, { onSuccess: onDone }))}>
      <TextField label="Subject" autoFocus error={errors.subject?.message} {...register('subject')} />
      <TextArea label="Description" error={errors.description?.message} {...register('description')} />
      <SelectField label="Priority" {...register('priority')}>
        <option value="low">Low</option>
        <option value="normal">Normal</option>
        <option value="high">High</option>
      </SelectField>
      <Checkbox label="This stops me from working" {...register('blocking')} />
      <Alert error={createTicket.error} />
      <div className="actions">
        <Button onClick={onDone}>Cancel</Button>
        <Button type="submit" variant="primary" loading={createTicket.isPending}>
          Create ticket
        </Button>
      </div>
    </form>
  );
}

export function NewTicketButton() {
  const [open, setOpen] = useState(false);

  return (
    <>
      <Button variant="primary" onClick={() => setOpen(true)}>
        New ticket
      </Button>
      <Dialog open={open} title="New ticket" onClose={() => setOpen(false)}>
        <TicketForm onDone={() => setOpen(false)} />
      </Dialog>
    </>
  );
}
