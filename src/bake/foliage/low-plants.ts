/** The cactus, the shrub, the fern and the tuft of grass, about 1 high. */
import type { Random } from '../../noise/random.js';
import type { Triple } from '../../sphere/cube.js';
import { PlantTexture, type TexturePoint, tinted } from './paint.js';
import { along, grey, heading, PlantMesh, SHOOT_ANGLE, TURN, UP, unit } from './plant-mesh.js';
import { addLobe, leafySpray, type Plant, ROOT } from './trees.js';

const RIBS = 12;

export function cactus(random: Random): Plant {
  const skin: Triple = [98, 126, 76];
  const paint = new PlantTexture(skin, (around, up) => {
    const ridge = Math.cos(TURN * RIBS * around);
    const isSpine = ridge > 0.75 && random.next() < 0.3;
    return isSpine
      ? [176, 172, 130]
      : tinted(skin, 0.85 + 0.2 * ridge + (random.next() < 0.1 ? 0.1 : 0.04), 0.3 * Math.max(0, 1 - 4 * up));
  });
  const mesh = new PlantMesh();
  const shade = ([, y]: Triple): number => Math.min(1, 0.7 + 0.4 * y);
  const stem = (path: Triple[], radii: number[]): void => {
    const [top, radius] = [path[path.length - 1], radii[radii.length - 1]];
    const dome = [along(top, UP, 0.7 * radius), along(top, UP, 1.05 * radius)];
    mesh.tube([...path, ...dome], [...radii, 0.7 * radius, 0.04 * radius], 8, shade);
  };
  stem(
    [ROOT, 0.2, 0.55, 0.95].map((y) => [0, y, 0]),
    [0.042, 0.053, 0.056, 0.045],
  );
  for (const [azimuth, start, top, reach] of [
    [0.1, 0.36, 0.76, 0.19],
    [3.0, 0.47, 0.84, 0.17],
    [4.5, 0.42, 0.6, 0.16],
  ]) {
    const at = (out: number, y: number): Triple => along([0, y, 0], heading(azimuth), out * reach);
    const path = [at(0.1, start), at(0.55, start + 0.005), at(0.88, start + 0.045), at(1, start + 0.12), at(1.03, top)];
    stem(path, [0.026, 0.035, 0.039, 0.04, 0.036]);
  }
  return { mesh, paint };
}

export function shrub(random: Random): Plant {
  const paint = leafySpray(random, [80, 108, 52], 24, 0.05);
  const mesh = new PlantMesh();
  for (let lobe = 0; lobe < 6; lobe++) {
    const centre = along(
      [0, lobe === 0 ? 0.6 : random.between(0.25, 0.42), 0],
      heading(lobe * SHOOT_ANGLE),
      0.42 * Math.min(lobe, 1),
    );
    mesh.tube([[0, 2 * ROOT, 0], centre], [0.016, 0.005], 3, () => 0.6);
    addLobe(mesh, random, centre, 0.1, 7, 0.24);
  }
  return { mesh, paint };
}

export function fern(random: Random): Plant {
  const leaf: Triple = [84, 126, 48];
  const paint = new PlantTexture(leaf, () => leaf);
  paint.blade([0, 0], [0, 1], 5, [88, 104, 44]);
  for (let pinna = 0; pinna < 44; pinna++) {
    const share = pinna / 44;
    const [start, reach] = [
      0.14 + 0.84 * share,
      (pinna % 2 ? 1 : -1) * Math.min(0.65 + 1.6 * share, 1.3 * (1.03 - share)),
    ];
    const color = tinted(leaf, random.between(0.85, 1.15), random.between(-0.05, 0.12));
    for (let out = 0; out < 1; out += 0.05 / Math.abs(reach)) {
      const from: TexturePoint = [reach * out, start + 0.04 * out];
      for (const side of [-0.02, 0.02])
        paint.blade(from, [from[0] + 0.04 * reach, from[1] + side * (1.1 - 0.8 * out)], 8, color);
    }
  }
  const mesh = new PlantMesh();
  const fronds = 10;
  for (let frond = 0; frond < fronds; frond++) {
    const [age, azimuth] = [frond / fronds, frond * SHOOT_ANGLE + random.between(-0.3, 0.3)];
    const midrib: Triple[] = [[0, ROOT, 0]];
    for (let joint = 0; joint < 3; joint++) {
      midrib.push(along(midrib[joint], heading(azimuth, 1.35 - 0.55 * age - 0.5 * joint), random.between(0.4, 0.5)));
    }
    const side = heading(azimuth + TURN / 4);
    const rows = midrib.map((point) => [along(point, side, -0.24), along(point, side, 0.24)]);
    mesh.sheet(rows, ([, y]) => ({
      normal: unit(along(UP, heading(azimuth), 0.5)),
      color: grey(Math.min(1, 0.5 + 0.7 * y)),
    }));
  }
  return { mesh, paint };
}

export function grass(random: Random): Plant {
  const leaf: Triple = [104, 134, 58];
  const paint = new PlantTexture(leaf, () => leaf);
  for (let blade = 0; blade < 70; blade++) {
    const [foot, height] = [random.between(-0.5, 0.5), random.between(0.4, 1)];
    const lean = 0.55 * foot + random.between(-0.3, 0.3);
    const color = tinted(leaf, random.between(0.8, 1.2), random.between(-0.05, 0.3));
    const at = (share: number): TexturePoint => [foot + lean * share * share, height * share];
    for (let joint = 0; joint < 8; joint++) {
      paint.blade(at(joint / 10), at((joint + 3) / 10), 4.6 - 0.35 * joint, color);
    }
  }
  const mesh = new PlantMesh();
  const cards = 12;
  for (let card = 0; card < cards; card++) {
    const out = heading(card * SHOOT_ANGLE);
    const foot = along([0, -0.12, 0], out, 0.62 * Math.sqrt(card / cards));
    const side = heading(card * SHOOT_ANGLE + TURN / 4 + random.between(-0.7, 0.7));
    const tip = along(along(foot, UP, random.between(0.75, 1.15) - 0.02 * card), out, random.between(0.1, 0.45));
    const rows = [foot, tip].map((point) => [along(point, side, -0.45), along(point, side, 0.45)]);
    mesh.sheet(rows, ([, y]) => ({ normal: unit(along(UP, out, 0.25)), color: grey(y > 0 ? 1 : 0.5) }));
  }
  return { mesh, paint };
}
