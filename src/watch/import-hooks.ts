/** Node's loading hooks that tell which files plug-ins import. Node 20 runs them on another thread, hence the channel. */
import type { LoadHook, ResolveHook } from 'node:module';
import { fileURLToPath } from 'node:url';
import { BroadcastChannel } from 'node:worker_threads';
import { MARK } from '../files/plugin-hooks.js';
import { stampOf } from './file-watcher.js';

export const IMPORTS_CHANNEL = 'planetgen-imports';

/** A file that a bake is about to read. */
export interface Input {
  file: string;
  stamp: string;
  /** Node keeps what it has read of it, so only a new process sees it change. */
  isCached: boolean;
}

const OWN_CODE = new URL('..', import.meta.url).href;

export const isUsersCode = (url: string): boolean =>
  url.startsWith('file:') && !url.startsWith(OWN_CODE) && !url.includes('/node_modules/');

function report(url: string): void {
  if (!isUsersCode(url)) return;
  const file = fileURLToPath(url);
  const channel = new BroadcastChannel(IMPORTS_CHANNEL);
  channel.postMessage({ file, stamp: stampOf(file), isCached: !url.includes(MARK) } satisfies Input);
  channel.close();
}

/** A file that is missing is never loaded, and a link is loaded by another name. */
export const resolve: ResolveHook = (specifier, context, next) => {
  const { parentURL = '' } = context;
  if (isUsersCode(parentURL) && /^(\.{0,2}\/|file:)/.test(specifier)) report(new URL(specifier, parentURL).href);
  return next(specifier, context);
};

export const load: LoadHook = (url, context, next) => {
  report(url);
  return next(url, context);
};
