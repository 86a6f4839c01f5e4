import { type ReactElement, type ReactNode, useId } from 'react';
import './table-card.css';

interface Props {
  title: string;
  note?: string;
  /** The table's head and body. */
  children: ReactNode;
}

/** A titled table that scrolls sideways on a narrow screen. */
export function TableCard({ title, note, children }: Props): ReactElement {
  const id = useId();
  return (
    <section className="card table-card">
      <h2>
        <span id={id}>{title}</span> {note && <span className="muted">{note}</span>}
      </h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div tabIndex={0}>
        <table className="table" aria-labelledby={id}>
          {children}
        </table>
      </div>
    </section>
  );
}

export function NumberHeads({ heads }: { heads: readonly string[] }): ReactElement[] {
  return heads.map((head) => (
    <th key={head} scope="col" className="number">
      {head}
    </th>
  ));
}
