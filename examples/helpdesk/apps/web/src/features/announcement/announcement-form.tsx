import { Alert, Button, SelectField, TextField } from '@helpdesk/ui';
import { zodResolver } from '@hookform/resolvers/zod';
import { useForm } from 'react-hook-form';

import { announcementSchema, useUpdateAnnouncement, type Announcement } from './api';

const TONES = [
  { value: 'info', label: 'Information' },
  { value: 'warning', label: 'Warning' },
];

export function AnnouncementForm({ current }: { current: Announcement }) {
  const update = useUpdateAnnouncement();
  const { register, handleSubmit, formState } = useForm<Announcement>({
    resolver: zodResolver(announcementSchema),
    defaultValues: current,
  });

  return (
    <form className="card" onSubmit={handleSubmit((values) => update.mutate(values))}>
      <h2>Announcement</h2>
      <p className="muted">Everyone sees it at the top of every page.</p>
      <TextField label="Message" error={formState.errors.message?.message} {...register('message')} />
      <SelectField label="Tone" {...register('tone')}>
        {TONES.map((tone) => (
          <option key={tone.value} value={tone.value}>
            {tone.label}
          </option>
        ))}
      </SelectField>
      <Alert error={update.error} />
      <div className="actions">
        {update.isSuccess && <span role="status">Announcement updated</span>}
        <Button type="submit" variant="primary" loading={update.isPending}>
          Update announcement
        </Button>
      </div>
    </form>
  );
}
