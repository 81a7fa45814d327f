/** In one run, before it is dealt into shards. */
export const MAX_WORLDS = 10_000;
