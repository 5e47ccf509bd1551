export { Alert, Badge } from './feedback';
export { Button, type ButtonProps } from './button';
export { ConfirmDialog, Dialog } from './dialog';
export * from './fields';
export { Menu, MenuItem } from './menu';
export { Switch } from './switch';
