import { distance } from 'fastest-levenshtein';

/** A word may have one slip for each this many letters, and still be taken for a name. */
const LETTERS_PER_SLIP = 3.5;
const MOST_SLIPS = 3;

/** Letters to add, drop or change. Two that are swapped count as one slip. */
function slipsBetween(typed: string, known: string): number {
  const swapped = Array.from(
    typed.slice(1, 64),
    (next, at) => typed.slice(0, at) + next + typed[at] + typed.slice(at + 2),
  );
  return Math.min(distance(typed, known), ...swapped.map((word) => 1 + distance(word, known)));
}

const wordsOf = (name: string): string[] =>
  name.split(/(?<=[a-z])(?=[A-Z])|[^a-zA-Z\d]+/).map((word) => word.toLowerCase());

/** Whether `part` is the start of `whole` or one of its words, as `radius` is of `radiusKm`. */
const isPartOf = (part: string, whole: string): boolean =>
  part.length > 2 &&
  (whole.toLowerCase().startsWith(part.toLowerCase()) || wordsOf(whole).includes(part.toLowerCase()));

/** The choice that `word` is likeliest to be a slip for, ignoring case, or nothing if none is near. */
export const nearest = (word: string, choices: readonly string[]): string | undefined => {
  const typed = word.toLowerCase();
  const scores = choices.map((choice) => {
    const longer = Math.max(typed.length, choice.length, 1);
    if (typed.length > 4 * choice.length) return Infinity;
    const slips = slipsBetween(typed, choice.toLowerCase());
    if (isPartOf(word, choice) || isPartOf(choice, word)) return slips / longer / 3;
    return slips <= Math.min(MOST_SLIPS, Math.max(1, (longer - 1) / LETTERS_PER_SLIP), longer - 2)
      ? slips / longer
      : Infinity;
  });
  const best = Math.min(...scores);
  return best === Infinity ? undefined : choices[scores.indexOf(best)];
};

/** The advice that ends a message about an unknown name. */
export const suggest = (word: string, choices: readonly string[]): string => {
  const meant = nearest(word, choices);
  if (meant === undefined) return `the choices are ${choices.join(', ')}`;
  return `did you mean ${meant}?${choices.length > 1 ? ` (choices: ${choices.join(', ')})` : ''}`;
};
