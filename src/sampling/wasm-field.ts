/** Old names of the one WebAssembly host. Import `Kernel` and `BATCH` from graph/kernel.ts instead. */
export { BATCH as FIELD_BATCH, Kernel as WasmField } from '../graph/kernel.js';
