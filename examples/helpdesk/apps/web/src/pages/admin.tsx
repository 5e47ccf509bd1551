import { Alert } from '@helpdesk/ui';

import { AnnouncementForm } from '@/features/announcement/announcement-form';
import { useAnnouncement } from '@/features/announcement/api';

export function AdminPage() {
  const { data: announcement, error } = useAnnouncement();

  return (
    <>
      <h1>Administration</h1>
      <Alert error={error} />
      {announcement && <AnnouncementForm current={announcement} />}
    </>
  );
}
