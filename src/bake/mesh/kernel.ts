import { type CompiledKernel, compileKernel } from '../../graph/compile.js';
import { float } from '../../graph/scalar.js';
import type { Field } from '../../recipe/field.js';
import { MESH_FOOTPRINT } from './levels.js';

/** What a mesh's vertices need of the field. */
export function compileMeshKernel({ ground, albedo }: Field): CompiledKernel {
  const outputs = { surface: ground?.surface ?? float(0), red: albedo.x, green: albedo.y, blue: albedo.z };
  return compileKernel(outputs, { footprint: MESH_FOOTPRINT });
}
