/** Where new modules stand within their phases: first, just after `deposits`, or last. */

export const first = [] as const;
export const middle = [] as const;
export const last = [] as const;
