/** The names of Köppen's classes, and the colours that maps give them (Peel, Finlayson and McMahon 2007). */
import { classColor, type Rgb } from './palettes.js';

/** That scheme folds `As` into `Aw`, so it is a paler shade of it here. */
const CLASSES: Record<string, [name: string, ...bytes: Rgb]> = {
  Af: ['tropical rainforest', 0, 0, 255],
  Am: ['tropical monsoon', 0, 120, 255],
  As: ['savanna, dry summer', 130, 200, 250],
  Aw: ['savanna, dry winter', 70, 170, 250],
  BSh: ['hot steppe', 245, 165, 0],
  BSk: ['cold steppe', 255, 220, 100],
  BWh: ['hot desert', 255, 0, 0],
  BWk: ['cold desert', 255, 150, 150],
  Cfa: ['humid subtropical', 200, 255, 80],
  Cfb: ['oceanic', 100, 255, 80],
  Cfc: ['subpolar oceanic', 50, 200, 0],
  Csa: ['Mediterranean, hot summer', 255, 255, 0],
  Csb: ['Mediterranean, warm summer', 200, 200, 0],
  Csc: ['Mediterranean, cool summer', 150, 150, 0],
  Cwa: ['subtropical, dry winter', 150, 255, 150],
  Cwb: ['subtropical highland', 100, 200, 100],
  Cwc: ['cold subtropical highland', 50, 150, 50],
  Dfa: ['hot continental', 0, 255, 255],
  Dfb: ['warm continental', 55, 200, 255],
  Dfc: ['subarctic', 0, 125, 125],
  Dfd: ['severe subarctic', 0, 70, 95],
  Dsa: ['hot continental, dry summer', 255, 0, 255],
  Dsb: ['warm continental, dry summer', 200, 0, 200],
  Dsc: ['subarctic, dry summer', 150, 50, 150],
  Dsd: ['severe subarctic, dry summer', 150, 100, 150],
  Dwa: ['hot continental, dry winter', 170, 175, 255],
  Dwb: ['warm continental, dry winter', 90, 120, 220],
  Dwc: ['subarctic, dry winter', 75, 80, 180],
  Dwd: ['severe subarctic, dry winter', 50, 0, 135],
  EF: ['ice cap', 102, 102, 102],
  ET: ['tundra', 178, 178, 178],
};

/** The sea has no class, and is left as white as a map's paper. */
const SEA: Rgb = [0.94, 0.95, 0.96];

export function koppenStyle(code: string | null, index: number): { label: string | null; color: Rgb } {
  if (code === null) return { label: null, color: SEA };
  if (!Object.hasOwn(CLASSES, code)) return { label: code, color: classColor(index) };
  const [name, red, green, blue] = CLASSES[code];
  return { label: `${code} ${name}`, color: [red / 255, green / 255, blue / 255] };
}
