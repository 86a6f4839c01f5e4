import type { BackendChoice, BackendName } from '../src/linker/types.ts';

export interface PackInfo {
  namespace: string;
  credit: string;
  entities: number;
  bytes: number;
  /** Added by the user, not served by the site. */
  own: boolean;
  /** Texts are linked against it. */
  on: boolean;
}

/** The user's choices, which hold for a worker's whole life. */
export interface EngineChoices {
  backend: BackendChoice;
  /** The namespaces of the packs that are switched off. */
  off: readonly string[];
}

/** What the worker tells the page as it goes. */
export interface WorkerStatus {
  /** Bytes of the pack's core. */
  loaded: number;
  total: number;
  backend?: BackendName;
  packs: PackInfo[];
  /** Bytes of the whole pack that are kept, while everything is being downloaded. */
  downloaded?: number;
  /** The browser refused to keep a pack file. Linking goes on from the network. */
  storageFull: boolean;
  /** The GPU failed after start-up, so this worker's results can no longer be trusted. */
  deviceLost?: string;
}

export type Report = (change: Partial<WorkerStatus>) => void;

/** Bytes of the site's pack. */
export interface PackStorage {
  total: number;
  core: number;
  kept: number;
}
