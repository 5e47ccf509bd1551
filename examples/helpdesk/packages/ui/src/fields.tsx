import { forwardRef, useId, type ComponentPropsWithoutRef, type ElementType, type ReactNode } from 'react';

type FieldProps<Tag extends ElementType> = ComponentPropsWithoutRef<Tag> & { label: string; error?: string };

function Field({ id, label, error, children }: { id: string; label: string; error?: string; children: ReactNode }) {
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children}
      {error && (
        <p role="alert" className="field-error">
          {error}
        </p>
      )}
    </div>
  );
}

export const TextField = forwardRef<HTMLInputElement, FieldProps<'input'>>(function TextField(
  { label, error, ...props },
  ref,
) {
  const id = useId();
  return (
    <Field id={id} label={label} error={error}>
      <input id={id} ref={ref} aria-invalid={Boolean(error)} {...props} />
    </Field>
  );
});

export const TextArea = forwardRef<HTMLTextAreaElement, FieldProps<'textarea'>>(function TextArea(
  { label, error, ...props },
  ref,
) {
  const id = useId();
  return (
    <Field id={id} label={label} error={error}>
      <textarea id={id} ref={ref} rows={3} aria-invalid={Boolean(error)} {...props} />
    </Field>
  );
});

export const SelectField = forwardRef<HTMLSelectElement, FieldProps<'select'>>(function SelectField(
  { label, error, ...props },
  ref,
) {
  const id = useId();
  return (
    <Field id={id} label={label} error={error}>
      <select id={id} ref={ref} aria-invalid={Boolean(error)} {...props} />
    </Field>
  );
});

export const Checkbox = forwardRef<HTMLInputElement, Omit<FieldProps<'input'>, 'error'>>(function Checkbox(
  { label, ...props },
  ref,
) {
  return (
    <label className="inline-field">
      <input type="checkbox" ref={ref} {...props} />
      {label}
    </label>
  );
});
