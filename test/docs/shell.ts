/** Runs the manual's shell lines. A real shell parses them, and planetgen then takes its arguments in this process. */
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { main } from '../../src/cli/main.js';
import { ROOT } from './manual.js';

/** Each program only prints how it was called. GNU parallel's stand-in makes the first of its calls. */
const PROGRAMS = `
  called() { printf '%s\\037' "$@"; printf '\\n'; }
  planetgen() { called planetgen "$@"; }
  npx() { [ "$1" = --no ] && shift && called "$@"; }
  npm() { called npm "$@"; }
  node() { [ "$1" = bin/planetgen.js ] && shift && planetgen "$@"; }
  seq() { echo 1; }
  parallel() { read -r item; while [ "$1" != planetgen ]; do shift; done; called "$@"; }
  PATH=
`;

const INTERRUPTED = 130;

const { scripts, devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/** Installing and benchmarking have tests of their own. Here the scripts and packages that are named must exist. */
function checkNpm([command, ...rest]) {
  if (command === 'run') expect(scripts).toHaveProperty([rest[0]]);
  else if (command === 'install') {
    for (const name of rest.filter((name) => !name.endsWith('.tgz'))) expect(devDependencies).toHaveProperty([name]);
  } else expect(['ci', 'test', 'pack']).toContain(command);
}

export async function runShell(code) {
  const script = code.replace(/^\.ci\/\w+/gm, (path) => `${existsSync(join(ROOT, path))}`).replace(/ && /g, '\n');
  const output = execFileSync('/bin/sh', ['-ec', PROGRAMS + script], { encoding: 'utf8' });
  const calls = output.trimEnd().split('\n');
  for (const [program, ...args] of calls.map((call) => call.replace('{}/', '1/').split('\x1f').slice(0, -1))) {
    if (program === 'npm') checkNpm(args);
    else if (program === 'vite') expect(devDependencies).toHaveProperty([program]);
    else {
      expect(program).toBe('planetgen');
      await main(['node', program, ...args]);
      const { exitCode = 0 } = process;
      process.exitCode = undefined;
      expect(exitCode, `planetgen ${args.join(' ')}`).toBe(args.includes('--watch') ? INTERRUPTED : 0);
    }
  }
}
