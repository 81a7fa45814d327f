import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { unit } from '../bake/baked-world.js';

/** An orthographic view, `span` radii wide, of the side that faces `toward`. */
export interface View {
  toward: number[];
  right: number[];
  span: number;
  pixels: number;
  suns: number[][];
}

export const blender = (...args: string[]): string =>
  execFileSync(process.env.BLENDER ?? 'blender', args, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 1e8 });

/** For each view: every pixel's direction from the centre (null on a miss), and an RGBA image for each sun. */
export function shoot(glb: string, views: View[], scratch: string) {
  const fileOf = (view: number, shot: number) => join(scratch, `${view}-${shot}.f32`);
  // Positions first, so that Blender changes materials only once.
  const shots = [
    ...views.map((view, index) => ({ ...view, file: fileOf(index, 0) })),
    ...views.flatMap((view, index) => view.suns.map((sun, shot) => ({ ...view, sun, file: fileOf(index, shot + 1) }))),
  ];
  const job = join(scratch, 'job.json');
  writeFileSync(job, JSON.stringify({ glb, shots }));
  const script = fileURLToPath(new URL('render.py', import.meta.url));
  blender('--background', '--factory-startup', '--python-exit-code', '1', '--python', script, '--', job);

  return views.map((view, index) => {
    const read = (shot: number) => new Float32Array(new Uint8Array(readFileSync(fileOf(index, shot))).buffer);
    const positions = read(0);
    const directions = Array.from({ length: view.pixels * view.pixels }, (_, pixel) =>
      positions[4 * pixel + 3] === 1 ? unit([0, 1, 2].map((axis) => positions[4 * pixel + axis] - 0.5)) : null,
    );
    return { ...view, directions, images: view.suns.map((_, shot) => read(shot + 1)) };
  });
}
