'use client';

import { useState } from 'react';
import { createPortal } from 'react-dom';

interface Props {
  label: string;
  question: string;
  onConfirm: () => Promise<void>;
}

export function ConfirmButton({ label, question, onConfirm }: Props) {
  const [open, setOpen] = useState(false);

  async function confirm() {
    await onConfirm();
    setOpen(false);
  }

  return (
    <>
      <button onClick={() => setOpen(true)}>{label}</button>
      {open &&
        createPortal(
          <div role="alertdialog" aria-modal="true" aria-label={question}>
            <p>{question}</p>
            <button onClick={() => setOpen(false)}>Cancel</button>
            <button onClick={confirm}>{label}</button>
          </div>,
          document.body,
        )}
    </>
  );
}
