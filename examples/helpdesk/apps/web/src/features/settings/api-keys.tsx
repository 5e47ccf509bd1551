import { Alert, Button, TextField } from '@helpdesk/ui';
import { useState, type FormEvent } from 'react';

import { useApiKeys, useCreateApiKey } from './api';

export function ApiKeys() {
  const [name, setName] = useState('');
  const { data: keys = [] } = useApiKeys();
  const createKey = useCreateApiKey();

  const handleSubmit = (event: FormEvent) => {
    event.preventDefault();
    createKey.mutate(name, { onSuccess: () => setName('') });
  };

  return (
    <section className="card">
      <h2>API keys</h2>
      <ul className="rows">
        {keys.map((key) => (
          <li key={key.id}>{key.name}</li>
        ))}
      </ul>
      {createKey.data && (
        <p role="status">
          Copy this key now, it is shown only once: <code>{createKey.data.secret}</code>
        </p>
      )}
      <form onSubmit={handleSubmit}>
        <TextField label="Key name" required maxLength={40} value={name} onChange={(e) => setName(e.target.value)} />
        <Alert error={createKey.error} />
        <div className="actions">
          <Button type="submit" loading={createKey.isPending}>
            Create API key
          </Button>
        </div>
      </form>
    </section>
  );
}
