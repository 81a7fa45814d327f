import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const here = (name: string) => fileURLToPath(new URL(name, import.meta.url));

/** The cheapest preset that has every standard map. With no displacement, its preview needs no shadows. */
export const PLAIN = '{ "relief": {}, "terrainAmplitude": 0, "worldCells": 96 }';

/** Few files make few steps. */
export const WITHOUT = ['meshes', 'field', 'biomes', 'roughness', 'normal'];

/** The command's own `bake`, of `plain.json` in `cwd` into `out/w`. `fault` is one of those in faults.cjs. */
export function startBake(cwd: string, flags: string[], fault?: string) {
  const small = ['--preset', 'plain.json', '--name', 'w', '--size', '16', '--threads', '1', `--without=${WITHOUT}`];
  const env = fault ? { FAULT: fault, NODE_OPTIONS: `--require ${JSON.stringify(here('faults.cjs'))}` } : {};
  const args = [here('../../bin/planetgen.js'), 'bake', ...small, ...flags];
  let child: ReturnType<typeof execFile>;
  const finished = new Promise<{ code: number | string; stdout: string; stderr: string }>((resolve) => {
    child = execFile(process.execPath, args, { cwd, env: { ...process.env, ...env } }, (error, stdout, stderr) =>
      resolve({ code: error?.signal ?? error?.code ?? 0, stdout, stderr }),
    );
  });
  return { child, finished };
}
