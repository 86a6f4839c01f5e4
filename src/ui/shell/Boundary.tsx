import { Component, type ReactNode, Suspense } from 'react';
import { messageOf } from '../../input-error.ts';
import { Button } from '../components/Button.tsx';

interface BoundaryProps {
  /** Shown while the children's code loads. */
  fallback?: ReactNode;
  children: ReactNode;
}

/** Keeps a part of the page that is loading, or has broken, from taking the rest with it. */
export class Boundary extends Component<BoundaryProps, { error?: string }> {
  override state: { error?: string } = {};

  static getDerivedStateFromError(error: unknown): { error: string } {
    return { error: messageOf(error) };
  }

  override render(): ReactNode {
    const { fallback, children } = this.props;
    if (this.state.error === undefined) return <Suspense fallback={fallback}>{children}</Suspense>;
    return (
      <div className="notice bad row broken" role="alert">
        <p className="spacer">A part of the page could not be shown. {this.state.error}</p>
        <Button onClick={() => location.reload()}>Reload</Button>
      </div>
    );
  }
}
