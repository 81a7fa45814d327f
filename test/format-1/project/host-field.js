import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

const read = (path) => readFileSync(`out/pelagia-42/${path}`);
const { field } = JSON.parse(read('manifest.json').toString());
const [{ inputs, outputs }, wasm, data] = [field, read(field.wasm), gunzipSync(read(field.data))];
const planes = 65536 + Math.ceil(data.length / 16) * 16;
const bytes = planes + 4160 * (inputs.length + outputs.length) + data.length;
const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / 65536) });
new Uint8Array(memory.buffer).set(data, 65536);
const { instance } = await WebAssembly.instantiate(wasm, { field: { memory } });
const plane = (name) => new Float32Array(memory.buffer, planes + 4160 * [...inputs, ...outputs].indexOf(name), 1040);

plane('y')[0] = 1;
const evaluate = /** @type {Function} */ (instance.exports.evaluate);
evaluate(planes, 1);
console.log('the north pole:', plane('elevation')[0]);
