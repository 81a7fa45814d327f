export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
type StopSignal = (typeof STOP_SIGNALS)[number];

/** The environment variable that marks a process which `restart` began. */
export const RESTARTED = 'PLANETGEN_RESTARTED';

export class Interrupted extends Error {
  constructor(readonly signal: StopSignal) {
    super('interrupted; nothing was replaced');
  }
}

/** Runs work that Ctrl-C aborts, giving it time to clean up. A second Ctrl-C ends the process at once. */
export const interruptible = async <T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> => {
  const controller = new AbortController();
  const abort = (signal: StopSignal): void => controller.abort(new Interrupted(signal));
  // A restarted process hears one Ctrl-C twice, from the terminal and from its parent, so the parent does the counting.
  for (const signal of STOP_SIGNALS) process[process.env[RESTARTED] ? 'on' : 'once'](signal, abort);
  try {
    return await work(controller.signal);
  } catch (error) {
    throw controller.signal.aborted ? controller.signal.reason : error;
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, abort);
  }
};
