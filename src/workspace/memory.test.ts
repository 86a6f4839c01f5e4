import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { byId } from '../maps.ts';
import { applyEdit } from './edit.ts';
import { NameMemory } from './memory.ts';
import { offersFor, suggestionFrom } from './offers.ts';
import { passageAt, passagesOf, requestFor } from './passages.ts';
import { article, documentOf, linkTo } from './workspace.fixture.ts';

const remember = (...documents) => new NameMemory().follow(byId(documents));
const recalled = (memory, name) => memory.recall(name).map(({ entity, count }) => `${count} ${entity.title}`);

describe('the memory of names', () => {
  test('gives the most often chosen first, whatever the case', () => {
    const memory = remember(
      documentOf('[Ajax|Ajax the Great] [AJAX|AFC Ajax]'),
      documentOf('[Ajax|AFC Ajax]'),
    );
    expect(recalled(memory, 'ajax')).toEqual(['2 AFC Ajax', '1 Ajax the Great']);
  });

  test('learns nothing from links accepted in bulk', () => {
    const document = documentOf('[Ajax|AFC Ajax]');
    document.mentions[0].decision.how = 'bulk';
    expect(remember(document).recall('Ajax')).toEqual([]);
  });

  test('is the same whether it followed each edit or read the result', () => {
    const step = fc.tuple(
      fc.constantFrom('decide', 'reopen', 'remove', 'type'),
      fc.nat(3),
      fc.constantFrom('a', 'b'),
    );
    const law = fc.property(fc.array(step, { maxLength: 12 }), (steps) => {
      let document = documentOf('[xy|a] [xy] [zy|b] [xy|a]');
      const memory = remember(document);
      for (const [kind, i, letter] of steps) {
        const mention = document.mentions[i];
        if (!mention) continue;
        const edit = {
          decide: { put: [{ ...mention, decision: linkTo(letter) }] },
          reopen: { put: [{ ...mention, decision: undefined }] },
          remove: { remove: [mention.id] },
          type: {
            splices: [{ start: mention.start, end: mention.start + 1, insert: letter === 'a' ? 'x' : 'z' }],
          },
        }[kind];
        [document] = applyEdit(document, edit);
        memory.follow(byId([document]));
      }
      for (const name of ['xy', 'zy']) {
        expect(recalled(memory, name).sort()).toEqual(recalled(remember(document), name).sort());
      }
    });
    fc.assert(law, { seed: 4, numRuns: 300 });
  });
});

describe('what is offered', () => {
  const candidates = [
    { ...article('England'), probability: 0.7 },
    { ...article('England cricket team'), probability: 0.2 },
  ];
  const prediction = { answer: article('England'), probability: 0.7, nilProbability: 0.05, candidates };
  const chosen = (entity) => [{ entity, count: 1 }];

  test('starts with what the name was decided to mean before', () => {
    const offers = offersFor(prediction, chosen(article('England cricket team')));
    expect(offers.map(({ entity, probability, chosen }) => [entity.title, probability, chosen])).toEqual([
      ['England cricket team', 0.2, 1],
      ['England', 0.7, 0],
    ]);
  });

  test('is suggested by the model where it weighed the earlier choice, and else by that choice', () => {
    const suggested = (entity) => suggestionFrom('England', { ncel: prediction }, 'ncel', chosen(entity));
    const own = { namespace: 'own', id: '1', title: 'England (a boat)' };
    expect(suggested(article('England cricket team')).entity).toEqual(article('England'));
    expect(suggested(own)).toMatchObject({ entity: own, remembered: true });
  });

  test('is suggested by this document’s decisions on the name, as long as they agree', () => {
    const agreed = documentOf('[England|England cricket team] [England]');
    const torn = documentOf('[England|England cricket team] [England|England] [England]');
    const memory = remember(agreed, torn);
    const suggested = ({ id }) =>
      suggestionFrom('England', { ncel: prediction }, 'ncel', memory.recall('England', id));
    expect(suggested(agreed)).toMatchObject({ entity: article('England cricket team'), probability: 0.2 });
    expect(suggested(torn).entity).toEqual(article('England'));
  });
});

describe('a request', () => {
  test('fixes decisions, and brings remembered links for the rest', () => {
    const document = documentOf('[Ajax|AFC Ajax] met [Ajax] in [Rome]');
    const ajax = { namespace: 'wikipedia', id: 'AFC Ajax' };
    expect(requestFor(document, passagesOf(document)[0], remember(document)).mentions).toEqual([
      { start: 0, end: 4, fixed: ajax },
      { start: 9, end: 13, remembered: [ajax] },
      { start: 17, end: 21 },
    ]);
  });

  test('for a long document holds one passage, and each mention is in one passage’s care', () => {
    const document = documentOf(Array.from({ length: 2050 }, (_, i) => `[N${i}] said so.`).join(' '));
    const passages = passagesOf(document);
    expect(passages.flatMap(({ own }) => own)).toEqual(document.mentions);
    const passage = passageAt(passages, document.mentions[1234].start);
    const { text, mentions } = requestFor(document, passage);
    expect(mentions.map(({ start, end }) => text.slice(start, end))).toContain('N1234');
    expect(text.length).toBeLessThan(document.text.length / 4);
  });
});
