import type { ReactElement } from 'react';
import { PasteBox } from '../documents/PasteBox.tsx';
import { EXAMPLES } from '../examples/examples.ts';
import { currentDocument, useWorkbench } from '../state/store.ts';

const FIRST_KEYS = [
  ['↵', 'Accept'],
  ['1–9', 'Pick another'],
  ['g', 'See why'],
  ['?', 'All keys'],
];

/** The place to paste. Under an example it also says what the page is, and how to begin. */
export function Welcome(): ReactElement {
  const isExample = useWorkbench((state) => EXAMPLES.some(({ id }) => id === currentDocument(state)?.name));
  if (!isExample) return <PasteBox />;
  return (
    <div className="welcome">
      <h2>Link the names in any text to Wikipedia</h2>
      <p>Each name is read in the light of the others. Your text never leaves this device.</p>
      <PasteBox />
      <ul>
        {FIRST_KEYS.map(([key, meaning]) => (
          <li key={key}>
            <kbd>{key}</kbd> {meaning}
          </li>
        ))}
        <li>Select words to mark them</li>
      </ul>
    </div>
  );
}
