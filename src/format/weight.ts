/** What a world costs a browser, from its manifest alone, and whether that suits a phone. */
import { ORBIT_MAPS } from './channels.js';
import { isKtx2, type LodEntry, type Manifest, type MapEntry } from './manifest.js';

/** Rules of thumb for the view from orbit, and not limits of any one device. */
const PHONE_GPU_BYTES = 256e6;
const PHONE_DOWNLOAD_BYTES = 50e6;

const BLOCK_BYTES = 16;
/** Position, normal and direction as floats, and colour as three shorts padded to four. */
const VERTEX_BYTES = 44;
/** glTF reserves the largest 16-bit index for restarting strips. */
export const MAX_SHORT_VERTICES = 65535;

export interface OrbitWeight {
  downloadBytes: number;
  gpuBytes: number;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export const diskBytes = ({ files }: Manifest, paths: string[]): number => sum(paths.map((path) => files[path].bytes));

export const mapFiles = ({ faces, tiers = [] }: MapEntry): string[] => [
  ...faces,
  ...tiers.flatMap((tier) => tier.faces),
];

export const mapFormat = ({ faces }: MapEntry): string => faces[0].slice(faces[0].lastIndexOf('.') + 1);

/** With every mip level. 0 for a map that the runtime does not load. */
export function mapGpuBytes(name: string, { size, faces }: MapEntry): number {
  const orbit = ORBIT_MAPS.get(name);
  if (!orbit) return 0;
  const texelBytes = orbit.isGrey ? 1 : 4;
  let bytes = 0;
  for (let width = size; width >= 1; width >>= 1) {
    const blocks = Math.ceil(width / 4);
    bytes += isKtx2(faces[0]) ? BLOCK_BYTES * blocks * blocks : texelBytes * width * width;
  }
  return faces.length * bytes;
}

export function meshGpuBytes({ triangles }: LodEntry): number {
  // Euler's formula for a closed surface.
  const vertices = triangles / 2 + 2;
  return VERTEX_BYTES * vertices + 3 * triangles * (vertices <= MAX_SHORT_VERTICES ? 2 : 4);
}

/** The drawn maps, every mesh and the rings. */
export function orbitWeight(manifest: Manifest): OrbitWeight {
  const { lods, rings } = manifest;
  const drawn = Object.entries(manifest.maps).filter(([name]) => ORBIT_MAPS.has(name));
  const paths = [
    ...drawn.flatMap(([, map]) => mapFiles(map)),
    ...lods.map(({ file }) => file),
    ...(rings ? [rings.color, rings.opacity] : []),
  ];
  // Two RGBA rows, whose mips double them.
  const ringBytes = 16 * (rings?.size ?? 0);
  const gpuBytes = sum([...drawn.map((map) => mapGpuBytes(...map)), ...lods.map(meshGpuBytes), ringBytes]);
  return { downloadBytes: diskBytes(manifest, paths), gpuBytes };
}

/** At most one warning, whose flags would bring the world within both budgets. */
export function phoneWarnings(manifest: Manifest): string[] {
  const { downloadBytes, gpuBytes } = orbitWeight(manifest);
  const megabytes = (bytes: number): string => `${Math.ceil(bytes / 1e6)} MB`;
  const excesses = [
    gpuBytes > PHONE_GPU_BYTES && `${megabytes(gpuBytes)} of GPU memory (over ${megabytes(PHONE_GPU_BYTES)})`,
    downloadBytes > PHONE_DOWNLOAD_BYTES &&
      `${megabytes(downloadBytes)} to download (over ${megabytes(PHONE_DOWNLOAD_BYTES)})`,
  ].filter(Boolean);
  if (excesses.length === 0) return [];
  return [
    `too heavy for phones, with ${excesses.join(' and ')} from orbit; ` +
      'for them, bake with --size 1024 --textures ktx2 --meshopt',
  ];
}
