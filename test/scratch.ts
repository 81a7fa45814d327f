import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';

export const writeFiles = (folder: string, files: Record<string, string | Uint8Array>) => {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
};

/** A temporary folder holding `files`, removed when the test ends. */
export const scratch = (files: Record<string, string | Uint8Array> = {}) => {
  const folder = mkdtempSync(join(tmpdir(), 'planetgen-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
};

/** Every file below a folder, by its path with forward slashes. */
export const readFiles = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path.replaceAll('\\', '/'), readFileSync(join(folder, path), 'latin1')]),
  );

/** Waits for the evidence that a bake into `out` is under way: a map or a mesh in its hidden folder. */
export async function untilHalfWritten(out: string): Promise<void> {
  const hasWritten = () =>
    readdirSync(out, { recursive: true, encoding: 'utf8' }).some((path) => /^\.planetgen.*\.(png|glb)$/.test(path));
  await expect.poll(hasWritten, { timeout: 120_000, interval: 20 }).toBe(true);
}
