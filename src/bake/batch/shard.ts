import { InputError } from '../../recipe/input-error.js';
import { quote } from '../../recipe/quote.js';

/**
 * Whether the world at an index belongs to a shard. Worlds are dealt like cards, so each shard gets its share of
 * every preset, and adding worlds at the end moves none to another shard.
 */
export function parseShard(shard = '1/1'): (index: number) => boolean {
  const [, part, parts] = (/^\s*(\d{1,9})\s*\/\s*(\d{1,9})\s*$/.exec(String(shard)) ?? []).map(Number);
  if (part >= 1 && part <= parts) return (index) => index % parts === part - 1;
  throw new InputError(`shard is ${quote(shard)}; use PART/PARTS with PART from 1 to PARTS, such as 3/20`);
}
