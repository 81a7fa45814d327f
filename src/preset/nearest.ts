import { distance } from 'fastest-levenshtein';

/** The choice most like `word`, ignoring case. One that contains it, as `radiusKm` does `radius`, counts as close. */
export const nearest = (word: string, choices: readonly string[]): string => {
  const typed = word.toLowerCase();
  const scores = choices.map((choice) => {
    const known = choice.toLowerCase();
    const unlikeness = distance(typed, known) / Math.max(typed.length, known.length, 1);
    return typed.length > 2 && (known.includes(typed) || typed.includes(known)) ? unlikeness / 3 : unlikeness;
  });
  return choices[scores.indexOf(Math.min(...scores))] ?? '';
};

/** The advice that ends a message about an unknown name. */
export const suggest = (word: string, choices: readonly string[]): string =>
  `did you mean ${nearest(word, choices)}?${choices.length > 1 ? ` (choices: ${choices.join(', ')})` : ''}`;
