import type { Coherence } from './coherence.ts';

/** An entity that is a candidate, or that is in the signature of a likely one. */
interface Meeting {
  /** The candidates that are this entity. */
  holders?: Coherence[];
  /** How strongly the likely candidates lead to it: those of all families, and of the one being judged. */
  all: number;
  own: number;
}

type Meetings = Map<number, Meeting>;

/** Fills in what the candidates of different families know of each other through topic-specific PageRank. */
export function followLinks(families: readonly Coherence[][]): void {
  const meetings: Meetings = new Map();
  const reached = families.map((family) => enter(meetings, family));
  families.forEach((family, at) => {
    weigh(family, reached[at], 'own');
    for (const node of family) follow(meetings, node);
    for (const meeting of reached[at]) meeting.own = 0;
  });
}

function meetingAt(meetings: Meetings, entity: number): Meeting {
  let meeting = meetings.get(entity);
  if (!meeting) {
    meeting = { holders: undefined, all: 0, own: 0 };
    meetings.set(entity, meeting);
  }
  return meeting;
}

/** Gives the meetings in the signatures of the family's likely candidates, end to end. */
function enter(meetings: Meetings, family: readonly Coherence[]): Meeting[] {
  const reached: Meeting[] = [];
  for (const node of family) {
    const { id, related } = node.kept.profile;
    const meeting = meetingAt(meetings, id);
    if (meeting.holders) meeting.holders.push(node);
    else meeting.holders = [node];
    if (node.supports) for (const entity of related) reached.push(meetingAt(meetings, entity));
  }
  weigh(family, reached, 'all');
  return reached;
}

function weigh(family: readonly Coherence[], reached: readonly Meeting[], sum: 'all' | 'own'): void {
  let at = 0;
  for (const { kept, weight, supports } of family) {
    if (supports) for (const strength of kept.profile.strengths) reached[at++][sum] += weight * strength;
  }
}

function follow(meetings: Meetings, node: Coherence): void {
  const { id, related, strengths } = node.kept.profile;
  for (const other of meetingAt(meetings, id).holders as Coherence[]) {
    if (other.list !== node.list) node.elsewhere = Math.max(node.elsewhere, other.kept.belief);
  }
  for (let i = 0; i < related.length; i++) {
    const meeting = meetings.get(related[i]);
    if (!meeting) continue;
    node.sharedLinks += strengths[i] * Math.min(1, meeting.all - meeting.own);
    if (!meeting.holders) continue;
    for (const other of meeting.holders) {
      if (other.family === node.family) continue;
      node.linksOut += other.weight * strengths[i];
      other.linksIn += node.weight * strengths[i];
    }
  }
}
