// Loaded into a measured process with --require: as it exits, it writes what it used to descriptor 3.
const { writeSync } = require('node:fs');

process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));
