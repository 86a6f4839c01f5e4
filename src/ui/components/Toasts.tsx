import type { ReactElement } from 'react';
import { Button, IconButton } from './Button.tsx';
import { Icon } from './Icon.tsx';
import { dismissToast, useToasts } from './toast.ts';

export function Toasts(): ReactElement {
  const { toasts, announcement } = useToasts();
  return (
    <div className="toasts" aria-live="polite">
      <p className="visually-hidden">{announcement}</p>
      {toasts.map((shown) => (
        <div key={shown.message} className={`toast ${shown.tone ?? ''}`} role={shown.tone && 'alert'}>
          {shown.tone && <Icon name="warning" />}
          <span>{shown.message}</span>
          {shown.action && (
            <Button
              onClick={() => {
                dismissToast(shown);
                shown.action?.run();
              }}
            >
              {shown.action.label}
            </Button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={() => dismissToast(shown)} />
        </div>
      ))}
    </div>
  );
}
