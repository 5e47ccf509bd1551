import type { ButtonHTMLAttributes } from 'react';

interface SwitchProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  label: string;
  checked: boolean;
  onCheckedChange: (checked: boolean) => void;
}

export function Switch({ label, checked, onCheckedChange, ...props }: SwitchProps) {
  return (
    <label className="inline-field">
      <button
        type="button"
        role="switch"
        className="switch"
        aria-checked={checked}
        onClick={() => onCheckedChange(!checked)}
        {...props}
      />
      {label}
    </label>
  );
}
