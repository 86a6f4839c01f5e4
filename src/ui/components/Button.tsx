import type { ComponentProps, ReactElement } from 'react';
import { Icon, type IconName } from './Icon.tsx';

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'plain' | 'primary' | 'quiet' | 'danger';
  icon?: IconName;
  /** The key that does the same. */
  shortcut?: string;
}

export function Button({
  variant = 'plain',
  icon,
  shortcut,
  className = '',
  children,
  ...rest
}: ButtonProps): ReactElement {
  return (
    <button type="button" className={`button ${variant} ${className}`} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
      {shortcut && (
        <span aria-hidden="true" className="shortcut">
          <kbd>{shortcut}</kbd>
        </span>
      )}
    </button>
  );
}

export function IconButton({
  label,
  className = '',
  ...rest
}: ButtonProps & { icon: IconName; label: string }): ReactElement {
  return (
    <Button variant="quiet" className={`icon-only ${className}`} aria-label={label} title={label} {...rest} />
  );
}
