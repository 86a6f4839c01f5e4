import { existsSync, readFileSync } from 'node:fs';

export const PEAK_PIPE = 3;

/** The most memory that a process has had resident. Only Linux tells, and there `maxRSS` counts the parent's too. */
export function peakMegabytesOf(pid: number): number | undefined {
  const status = `/proc/${pid}/status`;
  if (!existsSync(status)) return undefined;
  return (Number(readFileSync(status, 'utf8').match(/VmHWM:\s*(\d+)/)?.[1]) * 1024) / 1e6;
}
