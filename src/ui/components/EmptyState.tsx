import type { ReactElement, ReactNode } from 'react';

/** Stands in for a view with nothing to show, and says what to do. */
export function EmptyState({ title, children }: { title: string; children?: ReactNode }): ReactElement {
  return (
    <div className="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}
