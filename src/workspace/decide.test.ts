import { describe, expect, test } from 'vitest';
import { OWN } from '../linker/types.ts';
import { byId } from '../maps.ts';
import { applyAction } from './action.ts';
import { Concordance } from './concordance.ts';
import { decide, namesakes, rulingsAbove, verdictFor } from './decide.ts';
import { surfaceOf } from './model.ts';
import { statusOf } from './progress.ts';
import { inReviewOrder, queuedIn } from './queue.ts';
import { article, BY_ME, documentOf } from './workspace.fixture.ts';

function suggest(document, ...probabilities) {
  return new Map(
    document.mentions.map((mention, i) => {
      const surface = surfaceOf(document, mention);
      const probability = probabilities[i];
      return [mention.id, { surface, entity: article(surface), probability, contested: probability === 0.6 }];
    }),
  );
}

function applied(document, rulings) {
  return applyAction({ documents: byId([document]), entities: new Map() }, decide('Decide', rulings, BY_ME));
}

describe('a decision', () => {
  test('keeps an imported page id only while the link stays', () => {
    const document = documentOf('[Rome]');
    const decision = { ...verdictFor(article('Rome')), ...BY_ME };
    const mention = Object.assign(document.mentions[0], { decision, extra: { wikipediaId: 7, score: 1 } });
    const extraAfter = (title) =>
      applied(document, [{ document, mention, verdict: verdictFor(article(title)) }])[0].documents.get(
        document.id,
      ).mentions[0].extra;
    expect(extraAfter('Rome')).toEqual({ wikipediaId: 7, score: 1 });
    expect(extraAfter('Rome, Georgia')).toEqual({ score: 1 });
  });

  const document = documentOf('[Paris]');
  const [mention] = document.mentions;
  const shown = suggest(document, 0.8).get(mention.id);
  const decisionFor = (answer) =>
    applied(document, [{ document, mention, verdict: verdictFor(answer), shown }])[0].documents.get(
      document.id,
    ).mentions[0].decision;

  test('records who, when and how, and nothing of the model', () => {
    expect(decisionFor({ ...article('Paris'), probability: 0.8 })).toEqual({
      verdict: 'link',
      entity: article('Paris'),
      ...BY_ME,
    });
  });

  test('against the suggestion is a correction', () => {
    expect(decisionFor(article('Paris, Texas')).corrected).toBe(true);
  });

  test('makes an entity of the project’s own, which its undoing takes away', () => {
    const entity = { namespace: OWN, id: 'cat', title: 'Paris the cat' };
    const [contents, inverse] = applied(document, [{ document, mention, verdict: verdictFor(entity) }]);
    expect([...contents.entities.values()]).toEqual([entity]);
    expect(applyAction(contents, inverse)[0].entities.size).toBe(0);
  });
});

test('accepting in bulk leaves out decided, doubtful and outdated suggestions', () => {
  const document = documentOf('[Oslo] [Rome|AS Roma] [Bern] [Riga]');
  const suggestions = suggest(document, 0.9, 0.99, 0.89, 0.99);
  const edited = { ...document, text: document.text.replace('Riga', 'Lima') };
  expect(rulingsAbove(edited, suggestions, 0.9).map(({ verdict }) => verdict.entity.title)).toEqual(['Oslo']);
});

test('namesakes are the mentions of the same folded name that lack the answer', () => {
  const document = documentOf('[Köln|Cologne] [KOLN] [Köln|Cologne] [Köln|1. FC Köln] [Bonn]');
  const { mentions } = document;
  expect(namesakes({ document, mention: mentions[0] })).toEqual([mentions[1], mentions[3]]);
});

test('a review queue holds undecided mentions of all documents, the least confident first', () => {
  const documents = [documentOf('[Oslo] [Rome|Rome] [Bern]'), documentOf('[Riga]')];
  const suggestions = [suggest(documents[0], 0.9, 0.1, 0.3), suggest(documents[1], 0.6)];
  const queue = (kind) =>
    inReviewOrder(documents.map((document, i) => queuedIn(document, suggestions[i], kind))).map(
      ({ document, mention }) => surfaceOf(document, mention),
    );
  expect(queue('confidence')).toEqual(['Bern', 'Riga', 'Oslo']);
  expect(queue('disagreement')).toEqual(['Riga']);
  expect(queue('unsure')).toEqual([]);
});

test('a concordance gathers a name’s conflicting links, and an entity’s names', () => {
  const documents = [
    documentOf('[Holland|Netherlands] [Ajax|AFC Ajax]'),
    documentOf('[AJAX|Ajax the Great] [Ajax] [Dutch|Netherlands]'),
  ];
  const [name, entity] = ['name', 'entity'].map((grouping) => {
    const concordance = new Concordance(grouping);
    for (const document of documents) concordance.add(document);
    const { heading, places, answers } = concordance.entries()[0];
    return [heading, places.length, answers.size];
  });
  expect(name).toEqual(['Ajax', 3, 2]);
  expect(entity).toEqual(['Netherlands', 2, 1]);
});

test('only a person finishes a document', () => {
  const documents = [
    documentOf('[Oslo]'),
    documentOf('[Oslo|Oslo]'),
    documentOf('[Oslo]', { finished: true }),
  ];
  expect(documents.map(statusOf)).toEqual(['new', 'started', 'finished']);
});
