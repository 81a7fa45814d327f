/**
 * Node's loading hooks for plug-ins. A plug-in works wherever its file lies, with the planetgen that runs it, and is read
 * afresh by each command. Every hook ends by calling the next, so the same ones serve Node's two kinds of registration.
 */
import type { LoadHook, ResolveHook } from 'node:module';

/** The query that marks a plug-in's own files. Node keeps a module by its address, so a new value reads them again. */
export const MARK = '?planetgen-load=';

const LANDFORM = new URL('../landform.js', import.meta.url).href;

export const resolve: ResolveHook = (specifier, context, next) => {
  // Expressions from another copy could not be mixed with this one's.
  if (specifier === 'planetgen/landform') return next(LANDFORM, context);
  const load = context.parentURL?.split(MARK)[1];
  const isOwn = load && /^\.\.?\/[^?]*\.m?js$/.test(specifier);
  return next(isOwn ? specifier + MARK + load : specifier, context);
};

/** A project that `npm init` made would have Node read `.js` as CommonJS. */
export const load: LoadHook = (url, context, next) =>
  next(url, url.includes(`.js${MARK}`) ? { ...context, format: 'module' } : context);
