import type { Field } from '../../field/field.js';
import { type CompiledKernel, compileKernel } from '../../graph/compile.js';
import { float } from '../../graph/scalar.js';

/** What a mesh's vertices need of the field. */
export function compileMeshKernel({ ground, albedo }: Field): CompiledKernel {
  return compileKernel({ surface: ground?.surface ?? float(0), red: albedo.x, green: albedo.y, blue: albedo.z });
}
