import type { ReactElement } from 'react';

/** Strokes on a grid of 16 by 16. */
const PATHS = {
  check: 'M3 8.5l3.2 3.2L13 4.8',
  close: 'M4 4l8 8M12 4l-8 8',
  plus: 'M8 3v10M3 8h10',
  minus: 'M3 8h10',
  search: 'M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.4 10.4L14 14',
  down: 'M4 6l4 4 4-4',
  up: 'M4 10l4-4 4 4',
  left: 'M10 4L6 8l4 4',
  right: 'M6 4l4 4-4 4',
  more: 'M3 8h.5M7.75 8h.5M12.5 8h.5',
  undo: 'M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 010 7H7',
  redo: 'M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 000 7h3',
  edit: 'M2.5 13.5l.7-3L11 2.7 13.3 5l-7.8 7.8zM9.5 4.2l2.3 2.3',
  sidebar: 'M2 3h12v10H2zM6 3v10',
  settings: 'M2 4.5h6M11 4.5h3M9.5 2.5v4M2 11.5h3M8 11.5h6M6.5 9.5v4',
  upload: 'M8 10.5v-8M5 5.5l3-3 3 3M2.5 10.5v3h11v-3',
  download: 'M8 2.5v8M5 7.5l3 3 3-3M2.5 10.5v3h11v-3',
  trash: 'M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9',
  graph:
    'M3.5 2.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3zM12.5 4.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3zM6 10.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3zM5 4.3l6 1.4M4 5.5l1.6 5M11.4 7l-4.3 4',
  warning: 'M8 2.5l6.2 11H1.8zM8 6.8v3M8 11.6v.2',
  play: 'M4.5 3l8 5-8 5z',
  pause: 'M5.5 3v10M10.5 3v10',
  link: 'M6.5 9.5l3-3M7 4.5l1-1a3.2 3.2 0 014.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 013.5 8l1-1',
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactElement {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
