import { useEffect, useRef, useState, type ButtonHTMLAttributes } from 'react';

import { Button, type ButtonProps } from './button';

/** A "more" button with a pop-up list of MenuItems. Other props go to the button. */
export function Menu({ label, children, ...props }: ButtonProps & { label: string }) {
  const [open, setOpen] = useState(false);
  const container = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (!open) return;
    const closeOnOutsidePress = (event: PointerEvent) => {
      if (!container.current?.contains(event.target as Node)) setOpen(false);
    };
    const closeOnEscape = (event: KeyboardEvent) => {
      if (event.key === 'Escape') setOpen(false);
    };
    document.addEventListener('pointerdown', closeOnOutsidePress);
    document.addEventListener('keydown', closeOnEscape);
    return () => {
      document.removeEventListener('pointerdown', closeOnOutsidePress);
      document.removeEventListener('keydown', closeOnEscape);
    };
  }, [open]);

  return (
    <div className="menu" ref={container}>
      <Button
        variant="ghost"
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        {...props}
      >
        ⋯
      </Button>
      {open && (
        <div role="menu" onClick={() => setOpen(false)}>
          {children}
        </div>
      )}
    </div>
  );
}

interface MenuItemProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'onSelect'> {
  onSelect: () => void;
}

export function MenuItem({ onSelect, ...props }: MenuItemProps) {
  return <button type="button" role="menuitem" onClick={onSelect} {...props} />;
}
