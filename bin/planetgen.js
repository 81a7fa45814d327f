#!/usr/bin/env node
// Every worker's image encoding shares libuv's one thread pool, which has four threads unless told otherwise
// before its first use. Loading an ES module is such a use, so this file is CommonJS.
const { availableParallelism } = require('node:os');

process.env.UV_THREADPOOL_SIZE ??= String(availableParallelism() + 4);

import('../dist/cli/start.js')
  .then(({ start }) => start())
  .catch((error) => {
    const advice = error.code === 'ERR_MODULE_NOT_FOUND' ? '; in a checkout, run npm ci first' : '';
    console.error(`error: ${error.message}${advice}`);
    process.exitCode = 1;
  });
