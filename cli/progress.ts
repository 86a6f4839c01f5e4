import { clearLine, cursorTo } from 'node:readline';
import { Presets, SingleBar } from 'cli-progress';
import type { Progress } from '../builder/work.ts';

/** A bar on standard error, silent when that is no terminal. With no total it shows the note and the time. */
export function startProgress(label: string, total?: number): Progress {
  const bar = new SingleBar(
    {
      format: total
        ? '{label} {bar} {percentage}% · {eta_formatted} left {note}'
        : '{label} · {duration_formatted} {note}',
      barsize: 24,
      etaBuffer: 100,
      // Cutting long lines, where the default would switch wrapping off, leaves the terminal sound after Ctrl+C.
      linewrap: true,
    },
    Presets.shades_classic,
  );
  bar.start(total || 1, 0, { label, note: '' });
  return {
    update: (done, note) => bar.update(total ? done : 0, note ? { note: `· ${note}` } : {}),
    stop: () => bar.stop(),
  };
}

/** Prints a line on standard error, over any bar, which then redraws below it. */
export function say(message: string): void {
  if (process.stderr.isTTY) {
    cursorTo(process.stderr, 0);
    clearLine(process.stderr, 0);
  }
  // Messages quote users' files, whose control characters must not reach the terminal.
  process.stderr.write(`${message.replace(/[^\P{Cc}\n\t]/gu, '\ufffd')}\n`);
}
