import { WasmField } from '../sampling/wasm-field.js';
import { readFieldModule } from './field-files.js';
import type { WorldAssets } from './world-assets.js';

/** The field's compiled module. Nothing, if the world was baked without its field. */
export function loadFieldModule(assets: WorldAssets): Promise<WebAssembly.Module> | undefined {
  const { field } = assets.manifest;
  return field && assets.once('field/module', () => readFieldModule(assets.source, field));
}

/** This thread's instance of the field, which a planet and its clones share. */
export function loadWasmField(assets: WorldAssets): Promise<WasmField> | undefined {
  const [{ field }, module, data] = [assets.manifest, loadFieldModule(assets), assets.fieldData()];
  if (!field || !module || !data) return undefined;
  return assets.once('field/wasm', async () => WasmField.create(field, ...(await Promise.all([module, data]))));
}
