import { create } from 'zustand';
import type { WorkerStatus } from '../../../worker/status.ts';
import type { BackendChoice } from '../../linker/types.ts';

export interface EngineStatus extends WorkerStatus {
  phase: 'loading' | 'ready' | 'failed';
  /** Why the engine could not start. */
  error?: string;
  choice: BackendChoice;
  /** Why WASM runs although WebGPU was chosen or had started. */
  fallback?: string;
  /** Goes up when the packs or the backend have changed, so that texts should be linked again. */
  epoch: number;
  /** Goes up when mentions that `failed` are worth another try. */
  retries: number;
}

export const useEngineStatus = create<EngineStatus>(() => ({
  phase: 'loading',
  loaded: 0,
  total: 0,
  choice: 'auto',
  packs: [],
  storageFull: false,
  epoch: 0,
  retries: 0,
}));
