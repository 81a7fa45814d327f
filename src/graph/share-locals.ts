/**
 * An engine copies the state of every local at every branch, so a field's ten thousand would cost each thread that
 * starts it a fifth of a second and 90 MB. Locals that are never alive together can share a slot, which leaves hundreds.
 */

/** A word of a function's code. The same word is the same object. */
export interface Mention {
  text: string;
  /** Of a local. Any other word has 0. */
  type: number;
  /** Where its life starts and ends in the code, and its slot. The first is -1 until it is met. */
  first: number;
  last: number;
  slot: number;
}

/** A local lives from its first mention to its last, and to the end of any loop that it enters from outside. */
function findLives(code: Mention[]): void {
  const areLoops: boolean[] = [];
  const loops: { start: number; held: Mention[] }[] = [];
  for (let at = 0; at < code.length; at++) {
    const word = code[at];
    const { text } = word;
    if (word.type) {
      if (word.first < 0) word.first = at;
      word.last = at;
      let outermost = loops.length;
      while (outermost > 0 && loops[outermost - 1].start > word.first) outermost--;
      if (outermost < loops.length) loops[outermost].held.push(word);
    } else if (text.length > 5) continue;
    else if (text === 'block' || text === 'loop' || text === 'if') {
      areLoops.push(text === 'loop');
      if (text === 'loop') loops.push({ start: at, held: [] });
    } else if (text === 'end' && areLoops.pop()) for (const local of loops.pop()?.held ?? []) local.last = at;
  }
}

/** Gives each local in the code its `slot`, and returns the type of each slot. */
export function shareLocals(code: Mention[], locals: Mention[]): number[] {
  findLives(code);
  const used = locals.filter(({ first }) => first >= 0);
  const byDeath = used.toSorted((a, b) => a.last - b.last);
  const types: number[] = [];
  const free = new Map<number, number[]>(used.map(({ type }) => [type, []]));
  let dead = 0;
  for (const local of used.sort((a, b) => a.first - b.first)) {
    for (; byDeath[dead].last < local.first; dead++) free.get(byDeath[dead].type)?.push(byDeath[dead].slot);
    local.slot = free.get(local.type)?.pop() ?? types.push(local.type) - 1;
  }
  return types;
}
