import { useEngineStatus } from '../engine/status.ts';
import { useLinking } from '../linking/live.ts';

function isIdle(): boolean {
  const { phase } = useEngineStatus.getState();
  return phase === 'failed' || (phase === 'ready' && !useLinking.getState().busy);
}

/** Resolves when the open text needs neither the network nor the linker. */
export function whenIdle(): Promise<void> {
  return new Promise((resolve) => {
    const stops = [useEngineStatus, useLinking].map((store) => store.subscribe(check));
    function check(): void {
      if (!isIdle()) return;
      for (const stop of stops) stop();
      resolve();
    }
    check();
  });
}
