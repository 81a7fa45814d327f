/** The Khronos glTF validator's errors, and what a world asks of a mesh beyond them. */
import { EXTMeshoptCompression } from '@gltf-transform/extensions';
import { validateBytes } from 'gltf-validator';
import { meshoptIO } from '../bake/mesh/meshopt.js';

const ERROR = 0;
const ATTRIBUTES = ['POSITION', 'NORMAL', 'COLOR_0', '_SURFACE_DIRECTION'];

/** One problem for each kind of error at each place: a bad accessor may have thousands of bad values. */
export async function checkGlb(bytes: Uint8Array): Promise<string[]> {
  const { issues } = await validateBytes(new Uint8Array(bytes), { maxIssues: 1000, writeTimestamp: false });
  const problemByKind = new Map<string, string>();
  for (const { severity, code, pointer = '/', message } of issues.messages) {
    const kind = `${code} at ${pointer}`;
    if (severity === ERROR && !problemByKind.has(kind)) problemByKind.set(kind, `glTF ${kind}: ${message}`);
  }
  return [...problemByKind.values()];
}

export async function checkSurfaceMesh(bytes: Uint8Array, triangles: number): Promise<string[]> {
  const problems = await checkGlb(bytes);
  if (problems.length > 0) return problems;
  const io = await meshoptIO('decoder');
  const document = await io.readBinary(new Uint8Array(bytes));
  const root = document.getRoot();
  const compression = root.listExtensionsUsed().find((extension) => extension instanceof EXTMeshoptCompression);
  if (compression) {
    // The validator does not look inside compressed buffers.
    compression.dispose();
    problems.push(...(await checkGlb(await io.writeBinary(document))));
  }
  const primitives = root.listMeshes().flatMap((mesh) => mesh.listPrimitives());
  const held = primitives.reduce((sum, primitive) => sum + (primitive.getIndices()?.getCount() ?? 0) / 3, 0);
  if (held !== triangles) problems.push(`has ${held} triangles, not ${triangles}`);
  for (const name of ATTRIBUTES) {
    if (primitives.some((primitive) => !primitive.getAttribute(name))) problems.push(`has no ${name} attribute`);
  }
  return problems;
}
