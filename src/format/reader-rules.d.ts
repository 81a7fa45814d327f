/** What readers check of a value in a manifest. The build writes `reader-rules.js` from the marks in `schema.ts`. */
export interface Rule {
  type: 'object' | 'array' | 'number' | 'string';
  /** Finishes "KEY should be …". Without it, a fault is laid on the nearest value around that has one. */
  expected?: string;
  isOptional?: boolean;
  /** Whether it must be a key of `files`. */
  isListed?: boolean;
  isPositive?: boolean;
  equals?: unknown;
  length?: number;
  keys?: Record<string, Rule>;
  /** For every item of a list, or every value of an object. */
  each?: Rule;
}

export const MANIFEST_RULE: Rule;
