/** What a surface can have. Maps, chunks, exports, queries and pictures all follow this one declaration. */

/** What may lie on the ground. Each is a share of a sample, and what they and the liquid leave is bare rock or soil. */
export const COVERS = ['grass', 'trees', 'sand', 'snow'] as const;
export type CoverKind = (typeof COVERS)[number];
