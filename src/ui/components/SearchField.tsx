import type { ComponentProps, ReactElement } from 'react';
import { Icon } from './Icon.tsx';

export function SearchField(input: ComponentProps<'input'>): ReactElement {
  return (
    <label className="search-field">
      <Icon name="search" />
      <input type="search" {...input} />
    </label>
  );
}
