const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
type StopSignal = (typeof SIGNALS)[number];

export class Interrupted extends Error {
  constructor(readonly signal: StopSignal) {
    super('interrupted; nothing was replaced');
  }
}

/** Runs work that Ctrl-C aborts, giving it time to clean up. A second Ctrl-C ends the process at once. */
export const interruptible = async <T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> => {
  const controller = new AbortController();
  const abort = (signal: StopSignal): void => controller.abort(new Interrupted(signal));
  for (const signal of SIGNALS) process.once(signal, abort);
  try {
    return await work(controller.signal);
  } catch (error) {
    throw controller.signal.aborted ? controller.signal.reason : error;
  } finally {
    for (const signal of SIGNALS) process.off(signal, abort);
  }
};
