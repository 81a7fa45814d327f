import type { StageProgress } from '../bake/options.js';
import { interruptible } from './interrupt.js';
import { formatDuration, printWarning } from './print.js';

const BAR_CELLS = 24;
const LINES_PER_BAKE = 10;
const CLEAR_LINE = '\r\x1b[K';

export interface ProgressDisplay {
  update: (progress: StageProgress) => void;
  /** Leaves the cursor on a clean line. A later update draws the bar again. */
  close: () => void;
}

type Output = Pick<NodeJS.WriteStream, 'write' | 'isTTY' | 'columns'>;

const describe = ({ stage, share, remainingSeconds }: StageProgress): string => {
  const remaining = remainingSeconds && share < 1 ? `, ${formatDuration(remainingSeconds)} left` : '';
  return `${String(Math.floor(share * 100)).padStart(3)}% ${stage}${remaining}`;
};

const showBar = (output: Output, hasColor: boolean): ProgressDisplay => {
  let shown = '';
  return {
    update: (progress) => {
      const filled = '█'.repeat(Math.round(Math.min(Math.max(progress.share, 0), 1) * BAR_CELLS));
      // A line that wraps cannot be redrawn.
      const line = `${filled.padEnd(BAR_CELLS, '░')} ${describe(progress)}`.slice(0, (output.columns || 80) - 1);
      if (line === shown) return;
      shown = line;
      output.write(CLEAR_LINE + (hasColor ? line.replace(/█+/, '\x1b[36m$&\x1b[39m') : line));
    },
    close: () => {
      if (shown) output.write(CLEAR_LINE);
      shown = '';
    },
  };
};

const showLines = (output: Output): ProgressDisplay => {
  const stages = new Set<string>();
  let shownStep = -1;
  return {
    update: (progress) => {
      const step = Math.floor(progress.share * LINES_PER_BAKE);
      if (step <= shownStep && stages.has(progress.stage)) return;
      shownStep = step;
      stages.add(progress.stage);
      output.write(`${describe(progress)}\n`);
    },
    close: () => {},
  };
};

/** A bar on a terminal. In a log, a plain line for each stage and each tenth of the work. */
export const showProgress = (output: Output = process.stderr, env = process.env): ProgressDisplay =>
  output.isTTY && env.TERM !== 'dumb' && !env.CI ? showBar(output, !env.NO_COLOR) : showLines(output);

interface Observers {
  signal: AbortSignal;
  onProgress?: (progress: StageProgress) => void;
  onWarning: (message: string) => void;
}

/** Runs work that Ctrl-C aborts. Unless it is `quiet`, its progress and warnings are shown. */
export function observed<T>(quiet: boolean | undefined, work: (observers: Observers) => Promise<T>): Promise<T> {
  const progress = quiet ? undefined : showProgress();
  const onWarning = quiet ? () => {} : printWarning;
  return interruptible((signal) => work({ signal, onWarning, onProgress: progress?.update })).finally(progress?.close);
}
