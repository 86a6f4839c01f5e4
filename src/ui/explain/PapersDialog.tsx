import type { ReactElement } from 'react';
import { Dialog } from '../components/Dialog.tsx';
import { closeDialog } from '../state/dialogs.ts';
import { ModelName } from './ModelName.tsx';

const PAPERS = [
  {
    model: 'ncel',
    source: 'Cao, Hou, Li and Liu, “Neural Collective Entity Linking” (2018)',
    parts: {
      Idea: 'A text keeps to a topic over short stretches, so a mention need only consult its nearest neighbours.',
      Linking:
        'A neural network scores each candidate from the words around it. A few graph convolutions then pass those scores along the edges between related candidates, a window further each time.',
      Learning: 'Gradient descent on the cross-entropy of the right candidate (§4.3).',
      'Ours adds':
        'More features and kinds of edge, and a neighbour is heard in proportion to its probability.',
    },
  },
  {
    model: 'factor-graph',
    source:
      'Hakimov, ter Horst, Jebbara, Hartung and Cimiano, “Combining Textual and Graph-based Features for Named Entity Disambiguation Using Undirected Probabilistic Graphical Models” (2016)',
    parts: {
      Idea: 'Score a whole assignment of entities to mentions at once, as a sum of simple parts.',
      Linking:
        'Templates make the parts, called factors: some look at one mention, some at a pair. A search changes one mention at a time, for as long as the sum rises.',
      Learning:
        'SampleRank: whenever the model ranks two states of the search the wrong way round, the weights move towards the better one (§3.4).',
      'Ours adds':
        'More templates, a window on the pairs, and a start from the best local scores instead of a random one.',
    },
  },
] as const;

/** The two papers in brief. The views' section numbers are theirs. */
export function PapersDialog(): ReactElement {
  return (
    <Dialog title="How the models work" wide onClose={closeDialog}>
      <p>
        Both get the same candidates, and both are collective: the answer for one mention depends on the
        answers for the others. The <b>prior</b> knows only how often a name links to each entity.{' '}
        <b>Combined</b> is a small network that weighs the two models’ opinions. A § in a model’s view is a
        section of its paper.
      </p>
      <div className="papers">
        {PAPERS.map(({ model, source, parts }) => (
          <section key={model}>
            <h3>
              <ModelName model={model} />
            </h3>
            <dl>
              {Object.entries({ ...parts, Paper: source }).map(([name, text]) => (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd>{text}</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
