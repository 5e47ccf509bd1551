import type { ReactNode } from 'react';

export function Alert({ error }: { error: Error | null }) {
  if (!error) return null;
  return (
    <p role="alert" className="alert">
      {error.message}
    </p>
  );
}

export function Badge({ tone, children }: { tone: string; children: ReactNode }) {
  return <span className={`badge badge-${tone}`}>{children}</span>;
}
