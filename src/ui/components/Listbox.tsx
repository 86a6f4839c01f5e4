import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactElement, type ReactNode, useId, useLayoutEffect, useRef } from 'react';

export interface Ticks<T> {
  has(item: T): boolean;
  toggle(item: T): void;
}

export interface ListboxProps<T> {
  label: string;
  items: readonly T[];
  rowHeight: number;
  /** The index of the row that has the cursor, or -1. */
  active: number;
  onActivate(index: number): void;
  /** Makes it a list of ticks, which a click or the space bar changes. */
  ticks?: Ticks<T>;
  onOpen?(item: T): void;
  className?: string;
  children(item: T): ReactNode;
}

/** A list of any length that is one stop for the Tab key. Only the rows in view are drawn. */
export function Listbox<T>(props: ListboxProps<T>): ReactElement {
  const { label, items, rowHeight, active, onActivate, ticks, onOpen, className = '', children } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 4,
    useFlushSync: false,
  });
  useLayoutEffect(() => {
    if (active >= 0) rows.scrollToIndex(active);
  }, [rows, active]);

  function onKeyDown(event: KeyboardEvent): void {
    const last = items.length - 1;
    const next = { ArrowDown: active + 1, ArrowUp: active - 1, Home: 0, End: last }[event.key];
    if (next !== undefined && last >= 0) onActivate(Math.max(0, Math.min(next, last)));
    else if (event.key === ' ' && ticks && items[active]) ticks.toggle(items[active]);
    else if (event.key === 'Enter' && onOpen && items[active]) onOpen(items[active]);
    else return;
    event.preventDefault();
  }

  const drawn = rows.getVirtualItems();
  return (
    <div
      ref={scroller}
      className={`listbox ${className}`}
      role="listbox"
      aria-label={label}
      aria-multiselectable={ticks && true}
      aria-activedescendant={drawn.some(({ index }) => index === active) ? `${id}-${active}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {drawn.map(({ index, start }) => (
          // biome-ignore lint/a11y: the list holds the focus and takes the keys for its rows.
          <div
            key={index}
            id={`${id}-${index}`}
            role="option"
            className={index === active ? 'active' : undefined}
            aria-selected={ticks ? ticks.has(items[index]) : index === active}
            aria-posinset={index + 1}
            aria-setsize={items.length}
            style={{ top: start, height: rowHeight }}
            onClick={() => {
              onActivate(index);
              ticks?.toggle(items[index]);
            }}
            onDoubleClick={() => onOpen?.(items[index])}
          >
            {children(items[index])}
          </div>
        ))}
      </div>
    </div>
  );
}
