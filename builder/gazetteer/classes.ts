/** Classes take a byte, and class 0 stands for none. */
const CLASSES = 256;
/** The commonest words and marks each keep a class to themselves, which anchors the others. */
const ANCHORS = 70;
/** A word's class is clear from this many of its uses. */
const MOST_USES = 600;
const FEWEST_USES = 4;
const ROUNDS = 8;
const SMOOTHING = 0.1;
/** What is counted around a use: the class to its left, the class to its right, and whether it has a capital. */
const EVENTS = 2 * CLASSES + 2;

/** A sample of one word's uses. */
export class Contexts {
  class = 0;
  uses = 0;
  capitalised = 0;
  /** The words to the left and right of each use, in turn. */
  readonly neighbours: Contexts[] = [];

  add(left: Contexts, right: Contexts, capitalised: boolean): void {
    if (this.uses++ >= MOST_USES) return;
    this.neighbours.push(left, right);
    if (capitalised) this.capitalised++;
  }
}

/**
 * Groups words that stand among the same classes of words, as surnames, towns or past tenses do (Clark
 * 2000). Each round moves every word to the class under which its neighbours are likeliest.
 */
export function assignClasses(all: Contexts[]): void {
  const words = all.filter(({ uses }) => uses >= FEWEST_USES).sort((a, b) => b.uses - a.uses);
  const free = words.slice(ANCHORS);
  // Seeds are spread over the frequencies, so that rare kinds of word get classes too.
  const seeds = CLASSES - 1 - ANCHORS;
  for (const [at, word] of words.slice(0, ANCHORS).entries()) word.class = 1 + at;
  for (let seed = 0; seed < seeds; seed++) {
    const word = free[seed + Math.floor(Math.min(free.length, 6000) * (seed / seeds) ** 2)];
    if (word) word.class = 1 + ANCHORS + seed;
  }
  for (let round = 0; round < ROUNDS; round++) {
    const events = free.map(eventsOf);
    const logs = logProbabilities(free, events);
    for (const [at, word] of free.entries()) word.class = likeliestClass(events[at], logs);
  }
}

const tally = new Int32Array(EVENTS);

/** Events and their counts, in turn. */
function eventsOf({ neighbours, capitalised }: Contexts): Int32Array {
  const seen = [2 * CLASSES, 2 * CLASSES + 1];
  tally[seen[0]] = capitalised;
  tally[seen[1]] = neighbours.length / 2 - capitalised;
  neighbours.forEach((word, at) => {
    const event = word.class + (at % 2) * CLASSES;
    if (tally[event]++ === 0) seen.push(event);
  });
  const events = new Int32Array(2 * seen.length);
  seen.forEach((event, at) => {
    events[2 * at] = event;
    events[2 * at + 1] = tally[event];
    tally[event] = 0;
  });
  return events;
}

/** [EVENTS, CLASSES] */
function logProbabilities(words: Contexts[], eventLists: Int32Array[]): Float32Array {
  const counts = new Float32Array(EVENTS * CLASSES).fill(SMOOTHING);
  const totals = new Float32Array(CLASSES).fill(SMOOTHING * EVENTS);
  eventLists.forEach((events, word) => {
    for (let at = 0; at < events.length; at += 2) {
      counts[events[at] * CLASSES + words[word].class] += events[at + 1];
      totals[words[word].class] += events[at + 1];
    }
  });
  return counts.map((count, at) => Math.log(count / totals[at % CLASSES]));
}

const scores = new Float32Array(CLASSES);

function likeliestClass(events: Int32Array, logs: Float32Array): number {
  scores.fill(0);
  for (let at = 0; at < events.length; at += 2) {
    const row = events[at] * CLASSES;
    const count = events[at + 1];
    for (let other = ANCHORS + 1; other < CLASSES; other++) scores[other] += count * logs[row + other];
  }
  let best = ANCHORS + 1;
  for (let other = best; other < CLASSES; other++) if (scores[other] > scores[best]) best = other;
  return best;
}
