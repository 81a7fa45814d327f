/** Engines refuse a function with over 50,000 locals and parameters, which a body with dozens of layers can have. */
export const MOST_LOCALS = 49_000;

/**
 * Renames the locals of a function's code, so that those which are never alive together share one. A local lives from its
 * first mention to its last, and to the end of any loop that it enters from outside. `types` lists them all, by name.
 */
export function shareLocals(code: string, types: Map<string, string>): { code: string; types: Map<string, string> } {
  const words = code.split(/\s+/);
  const [firsts, lasts] = [new Map<string, number>(), new Map<string, number>()];
  const blocks: { start: number; isLoop: boolean; held: string[] }[] = [];
  for (const [at, word] of words.entries()) {
    if (word === 'block' || word === 'loop' || word === 'if')
      blocks.push({ start: at, isLoop: word === 'loop', held: [] });
    if (word === 'end') for (const local of blocks.pop()?.held ?? []) lasts.set(local, at);
    if (!types.has(word)) continue;
    const first = firsts.get(word) ?? at;
    firsts.set(word, first);
    lasts.set(word, at);
    blocks.find(({ start, isLoop }) => isLoop && start > first)?.held.push(word);
  }

  const [shared, names] = [new Map<string, string>(), new Map<string, string>()];
  const ending = new Map<number, string[]>();
  for (const [local, at] of lasts) ending.set(at, [...(ending.get(at) ?? []), local]);
  const free: Record<string, string[]> = { i32: [], v128: [] };
  const renamed = words.map((word, at) => {
    const type = types.get(word);
    if (type && !names.has(word)) {
      const name = free[type].pop() ?? `$shared${shared.size}`;
      names.set(word, name);
      shared.set(name, type);
    }
    for (const local of ending.get(at) ?? []) free[types.get(local) as string].push(names.get(local) as string);
    return names.get(word) ?? word;
  });
  return { code: renamed.join(' '), types: shared };
}
