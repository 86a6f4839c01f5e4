import type { ReactElement } from 'react';
import { decimal } from '../../scoring/report-table.ts';
import type { ProjectContents } from '../../workspace/model.ts';
import { agreements } from '../../workspace/teams-settle.ts';
import { NumberHeads, TableCard } from '../components/TableCard.tsx';

const HEADS = ['Shared documents', 'Span F1', 'Spans that both linked', 'Same link', 'Link kappa'];

export function AgreementCard({ contents }: { contents: ProjectContents }): ReactElement {
  const pairs = agreements(contents);
  if (pairs.length === 0) {
    return <p className="notice">Agreement is measured once two people have returned the same document.</p>;
  }
  return (
    <TableCard
      title="Agreement"
      note="Span F1 is on exact spans. Cohen’s kappa is 0 for chance and 1 for full agreement"
    >
      <thead>
        <tr>
          <th scope="col">Annotators</th>
          <NumberHeads heads={HEADS} />
        </tr>
      </thead>
      <tbody>
        {pairs.map(({ pair, documents, spanF1, sharedLinks, linkAgreement, linkKappa }) => {
          const cells = [documents, decimal(spanF1), sharedLinks, decimal(linkAgreement), decimal(linkKappa)];
          return (
            <tr key={pair.join('\n')}>
              <th scope="row">{pair.join(' and ')}</th>
              {HEADS.map((head, i) => (
                <td key={head} className="number">
                  {cells[i].toLocaleString('en')}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </TableCard>
  );
}
