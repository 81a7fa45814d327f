import { InputError } from './input-error.js';
import { quote } from './quote.js';
import type { PresetSource } from './source.js';

/** The newest format of preset file that this version reads. A file that names none has format 1. */
export const PRESET_FORMAT = 1;

/** Comes before any other check, since a newer format's keys would pass for mistakes. */
export function checkFileFormat({ values: { format = 1 }, locate }: PresetSource): void {
  if (format === PRESET_FORMAT) return;
  const isNewer = Number.isInteger(format) && Number(format) > PRESET_FORMAT;
  const advice = isNewer
    ? `this planetgen reads presets of format ${PRESET_FORMAT}, so upgrade planetgen`
    : `use ${PRESET_FORMAT}, or leave it out`;
  throw new InputError(`${locate(['format'])}: format is ${quote(format)}; ${advice}`);
}
