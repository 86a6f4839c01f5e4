import { type ReactElement, useState } from 'react';
import { Listbox, type ListboxProps, type Ticks } from './Listbox.tsx';

/** Ticks that start as `isTicked` says. */
export function useTicks<T>(isTicked: (item: T) => boolean = () => true): Ticks<T> {
  const [toggled, setToggled] = useState<ReadonlySet<T>>(new Set());
  return {
    has: (item) => isTicked(item) !== toggled.has(item),
    toggle(item) {
      const next = new Set(toggled);
      if (!next.delete(item)) next.add(item);
      setToggled(next);
    },
  };
}

export function Checklist<T>(
  props: Omit<ListboxProps<T>, 'active' | 'onActivate' | 'rowHeight'>,
): ReactElement {
  const [active, setActive] = useState(0);
  return <Listbox className="checklist" rowHeight={56} active={active} onActivate={setActive} {...props} />;
}
