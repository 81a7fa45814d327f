/** Finds writing that is in one of the map's own colours, by its shape. */
import { type Box, DEEP, ICE, IGNORED, type LabelMap, LOWLAND, PAPER, SEA, scaleOf } from './labels.js';
import { heightOf, type Patch, widthOf } from './patches.js';

/** Half the thickness of the heaviest title's strokes, and of the heaviest that is taken for writing on its own. */
const HEAVIEST = 28;
export const HEAVIEST_ALONE = 11;
const TALLEST = 260;

/** A heavy stroke is deeper than is measured, so its area and its edge tell. */
const weightOf = ({ depth, area, edge }: Patch): number => (depth < DEEP ? depth : (1.4 * area) / edge);

/** A disc's area is about 3 of its depth squared, and a square's 4. */
const isStroke = (patch: Patch): boolean => patch.area > 7 * weightOf(patch) * weightOf(patch);

/** As E, O and S are, and no row of peaks, islands or ranges is. */
const isTwisted = (patch: Patch): boolean =>
  patch.tops > 1.3 * widthOf(patch) && patch.area < 0.85 * widthOf(patch) * heightOf(patch);

function follows(before: Patch, after: Patch): boolean {
  const [short, tall] = [heightOf(before), heightOf(after)].sort((a, b) => a - b);
  const offset = Math.min(Math.abs(before.bottom - after.bottom), Math.abs(before.top - after.top));
  return (
    before.label === after.label &&
    tall < 1.8 * short &&
    offset <= 1 + 0.15 * short &&
    Math.abs(weightOf(before) - weightOf(after)) <= 1 + 0.4 * weightOf(before)
  );
}

/** Strokes of one weight, side by side on a line. */
function findWords(patches: Patch[], scale: number): Patch[][] {
  const strokes = patches
    .filter((patch) => isStroke(patch) && weightOf(patch) < HEAVIEST * scale)
    .filter((patch) => heightOf(patch) > 5 && heightOf(patch) < TALLEST * scale)
    .sort((a, b) => a.left - b.left);
  const wordOf = new Map<Patch, Patch[]>();
  for (const [index, stroke] of strokes.entries()) {
    const word = wordOf.get(stroke) ?? [stroke];
    wordOf.set(stroke, word);
    const limit = stroke.right + heightOf(stroke);
    for (let next = index + 1; next < strokes.length && strokes[next].left < limit; next++) {
      if (wordOf.has(strokes[next]) || !follows(stroke, strokes[next])) continue;
      word.push(strokes[next]);
      wordOf.set(strokes[next], word);
    }
  }
  return [...new Set(wordOf.values())].filter(
    (word) => word.length >= 3 && word.filter(isTwisted).length >= Math.max(2, word.length / 4),
  );
}

/** Letters, with their dots and accents. */
export function findLettering(map: LabelMap, patches: Patch[]): Patch[] {
  const scale = scaleOf(map);
  const painted = patches.filter(({ label }) => label !== IGNORED);
  const isAtPole = ({ top, bottom }: Patch): boolean => top === 0 || bottom === map.height;
  const white = painted.filter(
    (patch) =>
      [ICE, PAPER].includes(patch.label) && isStroke(patch) && patch.depth < HEAVIEST_ALONE * scale && !isAtPole(patch),
  );
  const letters = [...white, ...findWords(painted, scale).flat()];
  // Lighter marks are too thin to be kept anyway.
  const heavy = letters.filter(({ depth }) => depth > 2 * scale);
  const isDotOf = (dot: Patch, letter: Patch): boolean => {
    const reach = Math.min(heightOf(letter) / 2, 5 * weightOf(letter));
    const gap = Math.max(
      dot.left - letter.right,
      letter.left - dot.right,
      dot.top - letter.bottom,
      letter.top - dot.bottom,
    );
    return (
      dot.label === letter.label && gap < reach && dot.area < letter.area && weightOf(dot) < 1.5 * weightOf(letter)
    );
  };
  const dots = painted.filter((dot) => dot.depth > 2 * scale && heavy.some((letter) => isDotOf(dot, letter)));
  return [...letters, ...dots];
}

/** Boxes with writing in them: white ones, and those of any paint that hold a legend's sample of the sea. */
export function findBoxes(map: LabelMap, patches: Patch[]): Box[] {
  const { width, labels } = map;
  const inset = Math.ceil(3 * scaleOf(map));
  const isRectangle = ({ left, top, right, bottom, label }: Patch): boolean => {
    let own = 0;
    for (let x = left; x < right; x++)
      own +=
        Number(labels[(top + inset) * width + x] === label) +
        Number(labels[(bottom - 1 - inset) * width + x] === label);
    for (let y = top; y < bottom; y++)
      own +=
        Number(labels[y * width + left + inset] === label) + Number(labels[y * width + right - 1 - inset] === label);
    return own > 0.95 * 2 * (right - left + bottom - top);
  };
  const holds = (box: Box, label: number): boolean =>
    patches.some(
      (patch) =>
        patch.label === label &&
        patch.area > inset * inset &&
        Math.min(patch.left - box.left, box.right - patch.right, patch.top - box.top, box.bottom - patch.bottom) > 0,
    );
  return patches.filter(
    (patch) =>
      ![IGNORED, SEA, PAPER, LOWLAND].includes(patch.label) &&
      Math.min(widthOf(patch), heightOf(patch)) > 6 * inset &&
      widthOf(patch) < 0.8 * width &&
      isRectangle(patch) &&
      holds(patch, IGNORED) &&
      (patch.label === ICE || holds(patch, SEA)),
  );
}
