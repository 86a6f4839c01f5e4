import { type ComponentType, lazy } from 'react';
import { AnnotateView } from '../annotate/AnnotateView.tsx';
import type { View } from '../state/store.ts';

/** Every view but the first loads when it is opened, which keeps the first visit light. */
export const VIEWS: Record<View, { label: string; Component: ComponentType; tab?: true }> = {
  annotate: { label: 'Annotate', Component: AnnotateView, tab: true },
  review: { label: 'Review', Component: lazy(() => import('../review/ReviewView.tsx')), tab: true },
  concordance: {
    label: 'Concordance',
    Component: lazy(() => import('../concordance/ConcordanceView.tsx')),
    tab: true,
  },
  evaluate: { label: 'Evaluate', Component: lazy(() => import('../evaluate/EvaluateView.tsx')), tab: true },
  teams: { label: 'Teams', Component: lazy(() => import('../teams/TeamsView.tsx')), tab: true },
  packs: { label: 'Knowledge', Component: lazy(() => import('../packs/PacksView.tsx')), tab: true },
  storage: { label: 'Storage and backups', Component: lazy(() => import('../storage/StorageView.tsx')) },
  benchmark: {
    label: 'Benchmark this device',
    Component: lazy(() => import('../benchmark/BenchmarkView.tsx')),
  },
};
