import type { ReactElement, ReactNode } from 'react';

export function ErrorNotice({ children }: { children: ReactNode }): ReactElement {
  return (
    <p className="notice bad" role="alert">
      {children}
    </p>
  );
}
