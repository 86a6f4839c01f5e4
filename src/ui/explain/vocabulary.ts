/** The engine's names for kinds of edge, in words. */
const EDGE_KINDS: Record<string, string> = {
  similar: 'similar vectors',
  linked: 'linked in Wikipedia',
  same: 'the same entity',
  repeat: 'a repeated name',
};

export function describeWeights(kinds: readonly string[], weights: readonly number[]): string {
  return kinds
    .flatMap((kind, i) => (weights[i] >= 0.005 ? `${EDGE_KINDS[kind] ?? kind} ${weights[i].toFixed(2)}` : []))
    .join(', ');
}

interface Template {
  label: string;
  meaning: string;
  /** Its short name in the paper. One without is an addition of ours. */
  paper?: string;
}

const TEMPLATES: Record<string, Template> = {
  relativeTermFrequency: {
    label: 'Term frequency',
    paper: 'RTF',
    meaning: 'How often this name links to the candidate, against its other candidates.',
  },
  editSimilarity: {
    label: 'Edit similarity',
    paper: 'ES',
    meaning: 'How few letters set the name apart from the candidate’s title.',
  },
  documentSimilarity: {
    label: 'Document similarity',
    paper: 'DS',
    meaning: 'The TF-IDF cosine between this text and the candidate’s article.',
  },
  relativePageRank: {
    label: 'PageRank',
    paper: 'RPR',
    meaning: 'How central the candidate is in Wikipedia, against the other candidates.',
  },
  topicPageRank: {
    label: 'Topic PageRank',
    paper: 'TSPR',
    meaning: 'How often a random walk from one chosen entity reaches the other; 1 for the same entity.',
  },
  otherFeatures: {
    label: 'Shared features',
    meaning:
      'The other features that both models read: of the name, the words around it, vectors and the other names.',
  },
  'otherFeatures/name': {
    label: 'The name',
    meaning:
      'Shared features of the name: its link counts, how it matches the candidate, and longer names in the text. They overlap the templates above, whose weights are therefore small, or even negative.',
  },
  'otherFeatures/local': {
    label: 'Kind and words',
    meaning: 'Shared features of the candidate’s kind, fame and title, and of the words around the mention.',
  },
  'otherFeatures/embedding': {
    label: 'Context vectors',
    meaning: 'Shared features that compare the candidate’s vectors with those of the text.',
  },
  'otherFeatures/global': {
    label: 'Other names',
    meaning:
      'Shared features of how the candidate fits the other mentions’ candidates, before any is chosen.',
  },
  linkStrength: {
    label: 'Link strength',
    meaning: 'Topic PageRank on a log scale, so that weak links count too.',
  },
  sameEntity: { label: 'Same entity', meaning: 'Two mentions are given the same entity.' },
  sameName: { label: 'Same name', meaning: 'Two mentions of one name are given the same entity.' },
  vectorRelatedness: { label: 'Similar vectors', meaning: 'The cosine of the two entities’ vectors.' },
};

export function templateOf(name: string, part?: string): Template {
  return TEMPLATES[part ? `${name}/${part}` : name] ?? { label: name, meaning: '' };
}
