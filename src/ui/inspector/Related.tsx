import type { ReactElement } from 'react';
import type { EntityCard } from '../../linker/types.ts';
import { Icon } from '../components/Icon.tsx';

export function Related({ card }: { card: EntityCard | undefined }): ReactElement {
  const titles = card?.related.map(({ title }) => title).join(' · ');
  return (
    <span className="related truncate spacer" title={titles}>
      {titles && <Icon name="link" />}
      {titles && <span className="visually-hidden">Related: </span>}
      {titles}
    </span>
  );
}
