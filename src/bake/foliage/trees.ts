/** The three trees, about 1 high. Their normals follow the crown and not the sheets, so that it is lit as one mass. */
import { vec3 } from 'gl-matrix';
import type { Random } from '../../noise/random.js';
import type { Triple } from '../../sphere/cube.js';
import { furrowed, PlantTexture, type TexturePoint, tinted } from './paint.js';
import { across, along, grey, heading, PlantMesh, SHOOT_ANGLE, TURN, UP, unit } from './plant-mesh.js';

export interface Plant {
  mesh: PlantMesh;
  paint: PlantTexture;
}

/** Trunks go on below the ground, so that none stands clear of a slope. */
export const ROOT = -0.06;

export function pine(random: Random): Plant {
  const needles: Triple = [66, 96, 64];
  const paint = new PlantTexture(
    needles,
    furrowed([124, 108, 94], () => random.next()),
  );
  paint.blade([0, 0], [0, 0.95], 7, [70, 56, 40]);
  for (let twig = 0; twig < 38; twig++) {
    const start = 0.08 + (0.84 * twig) / 38;
    const reach = Math.min(1, 0.3 + 2.2 * start, 1.9 * (1 - start)) * random.between(0.65, 0.95);
    const [x, y] = [twig % 2 ? reach : -reach, 0.06 + 0.16 * reach];
    for (let share = 0; share < 1; share += 0.0095 / (reach + 0.1)) {
      const from: TexturePoint = [x * share, start + y * share];
      const angle = Math.atan2(2.6 * y, x) + random.between(-1.2, 1.2);
      const color = tinted(needles, random.between(0.65, 1) + 0.4 * share, 0.18 * share);
      paint.blade(from, [from[0] + 0.11 * Math.cos(angle), from[1] + 0.04 * Math.sin(angle)], 2.4, color);
    }
  }

  const mesh = new PlantMesh();
  const trunk = [ROOT, 0.04, 0.4, 0.97].map((y): Triple => [0, y, 0]);
  mesh.tube(trunk, [0.015, 0.0095, 0.007, 0.001], 8, ([, y]) => (y < 0.1 ? 1 : 0.5));
  const boughs = 84;
  for (let bough = 0; bough < boughs; bough++) {
    const share = bough / (boughs - 1);
    const [azimuth, start] = [
      bough * SHOOT_ANGLE + random.between(-0.3, 0.3),
      0.26 + 0.68 * share * (1.25 - 0.25 * share),
    ];
    const length = (0.2 * (1 - share) + 0.045) * random.between(0.75, 1.15);
    const rise = -0.38 + 0.38 * share + 1.2 * share * share * share * share * share + random.between(-0.12, 0.12);
    const foot: Triple = [0, start, 0];
    const tone = random.between(0.8, 1);
    const midrib = [foot, along(foot, heading(azimuth, rise), length)];
    mesh.frond(midrib, heading(azimuth + TURN / 4), 0.42 * length, random.between(0.5, 0.9), ([x, y, z]) => {
      const out = Math.min(1, Math.sqrt(x * x + z * z) / length);
      return {
        normal: unit(along([0, 0.7, 0], heading(azimuth), 0.4 + 0.5 * out)),
        color: grey(tone * Math.min(1, 0.2 + 0.62 * out + 0.35 * y)),
      };
    });
  }
  return { mesh, paint };
}

export function palm(random: Random): Plant {
  const leaf: Triple = [74, 110, 48];
  const paint = new PlantTexture(leaf, (_, up) =>
    tinted([128, 116, 100], 0.7 + 0.25 * ((up * 64) % 1) + (random.next() < 0.2 ? 0.15 : 0.05)),
  );
  for (let leaflet = 0; leaflet < 76; leaflet++) {
    const start = 0.12 + (0.8 * leaflet) / 76;
    const reach = Math.sqrt(Math.sin(Math.PI * (0.1 + 0.88 * (leaflet / 76)))) * random.between(0.85, 1);
    const color = tinted(leaf, random.between(0.8, 1.15), random.between(-0.05, 0.15));
    paint.blade([0, start], [leaflet % 2 ? reach : -reach, start + random.between(0.07, 0.1)], 7, color);
  }
  paint.blade([0, 0], [0, 1], 13, [150, 160, 70]);

  const mesh = new PlantMesh();
  const trunk = [ROOT, 0.03, 0.14, 0.3, 0.47, 0.64, 0.76, 0.81].map(
    (y): Triple => [0.3 * y - 0.17 * y * y, y, 0.03 * Math.sin(4 * y)],
  );
  mesh.tube(trunk, [0.032, 0.023, 0.017, 0.015, 0.014, 0.013, 0.015, 0.021], 6, ([, y]) => (y > 0.7 ? 0.4 : 1));
  const crown = trunk[trunk.length - 1];
  const fronds = 22;
  for (let frond = 0; frond < fronds; frond++) {
    const age = frond / (fronds - 1);
    const azimuth = frond * SHOOT_ANGLE + random.between(-0.2, 0.2);
    const step = random.between(0.085, 0.1) * (0.75 + 0.3 * Math.sin(2.6 * age));
    const midrib = [crown];
    for (let joint = 0; joint < 4; joint++) {
      const rise = 1.4 - 1.85 * age - joint * (0.36 - 0.1 * age);
      midrib.push(along(midrib[joint], heading(azimuth, rise), step));
    }
    // The oldest fronds hang down and turn brown.
    const color: Triple = age > 0.92 ? [1, 0.42, 0.5] : tinted(grey(0.95 - 0.35 * age), 1, 0.3 * age * age);
    mesh.frond(midrib, heading(azimuth + TURN / 4), 0.075, 0.45 + 0.5 * age, (position) => ({
      normal: unit(along(along(position, crown, -1), UP, 0.28)),
      color: position === crown ? tinted(color, 0.5) : color,
    }));
  }
  return { mesh, paint };
}

/** A spray of twigs with `leaves` leaves on each, `length` long as a share of the spray's width. */
export function leafySpray(random: Random, leaf: Triple, leaves: number, length: number): PlantTexture {
  const paint = new PlantTexture(
    leaf,
    furrowed([138, 126, 108], () => random.next()),
  );
  const twigs = 19;
  for (let twig = 0; twig < twigs; twig++) {
    const [x, , y] = heading(twig * SHOOT_ANGLE);
    const reach = 0.78 * Math.sqrt((twig + 0.5) / twigs);
    const end: TexturePoint = [x * reach, 0.5 + 0.52 * y * reach];
    paint.blade([0.3 * end[0], 0.3 + 0.3 * end[1]], end, 2.5, [64, 54, 38]);
    const tone = random.between(0.8, 1.1);
    for (let count = 0; count < leaves; count++) {
      const [[dx, , dy], [u, , v]] = [heading(random.between(0, TURN)), heading(count * SHOOT_ANGLE)];
      const out = random.between(0.03, 0.2);
      const from: TexturePoint = [end[0] + u * out, end[1] + 0.4 * v * out];
      const color = tinted(leaf, tone * random.between(0.75, 1.2), random.between(-0.08, 0.16));
      paint.blade(from, [from[0] + 2 * length * dx, from[1] + 0.7 * length * dy], 190 * length, color);
    }
  }
  return paint;
}

/** A ball of `cards` sprays, each about `half` from its middle to its edge, in a crown whose middle is `heart` high. */
export function addLobe(
  mesh: PlantMesh,
  random: Random,
  centre: Triple,
  heart: number,
  cards: number,
  half: number,
): void {
  const [tone, warmth] = [random.between(0.78, 0.92), random.between(-0.08, 0.08)];
  for (let card = 0; card < cards; card++) {
    const out = heading(card * SHOOT_ANGLE, Math.asin(1 - (1.7 * (card + 0.5)) / cards));
    const middle = along(centre, out, half * random.between(0.55, 1.1));
    const right = across(along(out, random.direction(), 0.7), random.direction());
    const down = across(right, along(out, random.direction(), 0.5));
    const sides = [-1, 1].map((sign) => sign * half * random.between(0.9, 1.15));
    const rows = sides.map((v) => sides.map((u) => along(along(middle, right, u), down, v)));
    mesh.sheet(rows, (position) => {
      const [fromCrown, fromLobe] = [along(position, UP, -heart), along(position, centre, -1)];
      const open = 0.05 + 1.25 * vec3.length(fromCrown) + 0.5 * fromCrown[1] + 1.5 * fromLobe[1];
      const normal = unit(along(along(fromCrown, fromLobe, 1.3), UP, 0.22));
      return { normal, color: tinted(grey(tone), Math.min(1, Math.max(0.3, open)), warmth) };
    });
  }
}

export function broadleaf(random: Random): Plant {
  const paint = leafySpray(random, [78, 114, 46], 50, 0.04);
  const mesh = new PlantMesh();
  const fork: Triple = [0.012, 0.27, 0];
  const shade = ([, y]: Triple): number => (y < 0.2 ? 1 : 0.55);
  const trunk: Triple[] = [[0, ROOT, 0], [0, 0.02, 0], [-0.003, 0.12, 0.004], fork, [0, 0.62, 0.02]];
  mesh.tube(trunk, [0.034, 0.0165, 0.0135, 0.012, 0.004], 9, shade);
  const lobes = 12;
  for (let lobe = 0; lobe < lobes; lobe++) {
    const rise = Math.asin(1 - (1.6 * (lobe + 0.3)) / lobes);
    const centre = along([0, 0.55, 0], heading(lobe * SHOOT_ANGLE, rise), random.between(0.24, 0.34));
    const crotch: Triple = [0.008, 0.5 - 0.027 * lobe, 0.005];
    const elbow = along(
      along(vec3.lerp([0, 0, 0], crotch, centre, 0.5) as Triple, UP, 0.025),
      random.direction(),
      0.03,
    );
    if (lobe > 3) mesh.tube([crotch, elbow, centre], [0.0065, 0.004, 0.0015], 3, () => 0.4);
    addLobe(mesh, random, centre, 0.42, 14, 0.105);
  }
  return { mesh, paint };
}
