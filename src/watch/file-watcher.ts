/**
 * Tells when any of a few files has been saved. It polls their status, which is the one way that holds however they
 * are saved: through a link, by a rename, into a folder that was missing, or on a shared disk that sends no events.
 */
import { statSync } from 'node:fs';

const POLL_MS = 25;
/** A file that is missing or empty is probably halfway through a save. */
const HALFWAY_MS = 400;
const BLANK = 'blank';

/** Differs after any save. */
export function stampOf(file: string): string {
  try {
    const { ino, size, mtimeNs, ctimeNs } = statSync(file, { bigint: true });
    return size === 0n ? `${BLANK} ${ino}` : [ino, size, mtimeNs, ctimeNs].join();
  } catch {
    return BLANK;
  }
}

export interface SaveListener {
  /** At the first sign of a save, and at each further one. */
  onChange(file: string): void;
  /** Once the files have come to rest. */
  onRest(): void;
}

export class FileWatcher {
  private readonly stampByFile = new Map<string, string>();
  /** The files that have changed since the last rest. */
  private readonly changed = new Set<string>();
  private changedMs = 0;
  private readonly timer = setInterval(() => this.poll(), POLL_MS);

  constructor(private readonly listener: SaveListener) {}

  /** `stamp` is from before the file was read, so that a save since then is not missed. */
  add(file: string, stamp: string): void {
    if (!this.stampByFile.has(file)) this.stampByFile.set(file, stamp);
  }

  keepOnly(files: ReadonlySet<string>): void {
    for (const file of this.stampByFile.keys()) if (!files.has(file)) this.stampByFile.delete(file);
  }

  close(): void {
    clearInterval(this.timer);
  }

  private poll(): void {
    const { stampByFile, changed, listener } = this;
    const nowMs = performance.now();
    for (const [file, last] of stampByFile) {
      const stamp = stampOf(file);
      if (stamp === last) continue;
      stampByFile.set(file, stamp);
      changed.add(file);
      this.changedMs = nowMs;
      listener.onChange(file);
    }
    const isHalfway = [...changed].some((file) => stampByFile.get(file)?.startsWith(BLANK));
    if (changed.size === 0 || nowMs - this.changedMs <= (isHalfway ? HALFWAY_MS : 0)) return;
    changed.clear();
    listener.onRest();
  }
}
