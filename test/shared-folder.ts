import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';

/** Gives each run a folder for the worlds that its files share. */
export default function setup(project: TestProject) {
  const folder = mkdtempSync(join(tmpdir(), 'planetgen-shared-'));
  project.provide('sharedFolder', folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
