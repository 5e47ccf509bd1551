import { Switch } from '@helpdesk/ui';

import { ApiKeys } from '@/features/settings/api-keys';
import { usePreferences } from '@/features/settings/preferences';
import { ProfileForm } from '@/features/settings/profile-form';

export function SettingsPage() {
  const { compactRows, setCompactRows } = usePreferences();

  return (
    <>
      <h1>Settings</h1>
      <ProfileForm />
      <section className="card">
        <h2>Appearance</h2>
        <Switch label="Compact rows" checked={compactRows} onCheckedChange={setCompactRows} />
      </section>
      <ApiKeys />
    </>
  );
}
