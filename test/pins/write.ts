/** `npm run pins`: writes any new key into the frozen presets, records their pins, and lists those that changed. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bakePins, FROZEN_PRESETS, PINS_FILE, writtenOut } from './pins.js';

const writeJson = (file: string, value: object) => writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);

const recorded = JSON.parse(readFileSync(PINS_FILE, 'utf8'));
const pins: Record<string, Record<string, string>> = {};
const out = mkdtempSync(join(tmpdir(), 'planetgen-pins-'));
try {
  for (const { name, file } of FROZEN_PRESETS) {
    writeJson(file, await writtenOut(file));
    pins[name] = await bakePins(file, out);
    const [before, after] = [recorded[name] ?? {}, pins[name]];
    const changed = Object.keys({ ...before, ...after }).filter((pin) => before[pin] !== after[pin]);
    console.log(`${name}: ${changed.length} of ${Object.keys(after).length} pins changed`);
    for (const pin of changed) console.log(`  ${pin}: ${before[pin] ?? 'none'} -> ${after[pin] ?? 'none'}`);
  }
} finally {
  rmSync(out, { recursive: true });
}
writeJson(PINS_FILE, pins);
