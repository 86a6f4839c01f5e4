import type { ComponentProps, ReactElement } from 'react';

interface CheckboxProps extends Omit<ComponentProps<'label'>, 'onChange'> {
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({
  checked,
  disabled,
  onChange,
  className = '',
  children,
  ...label
}: CheckboxProps): ReactElement {
  return (
    <label className={`check ${className}`} {...label}>
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        onChange={({ target }) => onChange(target.checked)}
      />
      {children}
    </label>
  );
}
