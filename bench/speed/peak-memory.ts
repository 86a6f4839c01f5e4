// Loaded into each timed process before its own code. As the process ends, it writes its peak memory to a pipe.
import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';
import { PEAK_PIPE, peakMegabytesOf } from './memory.ts';

if (isMainThread) {
  process.on('SIGTERM', () => process.exit());
  process.on('exit', () => {
    writeSync(
      PEAK_PIPE,
      String(peakMegabytesOf(process.pid) ?? (process.resourceUsage().maxRSS * 1024) / 1e6),
    );
  });
}
