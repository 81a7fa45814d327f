import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { FileWatcher, stampOf } from '../../src/watch/file-watcher.js';
import { scratch } from '../scratch.js';

test('every way of saving is heard once, and only for the files that are still read', async () => {
  const folder = scratch({ 'a.json': '1', 'b.json': '1', 'c.json': '1' });
  const [a, b, c, link, later] = ['a.json', 'b.json', 'c.json', 'link.json', 'new/later.json'].map((name) =>
    join(folder, name),
  );
  symlinkSync(b, link);
  let rests = 0;
  const watcher = new FileWatcher({ onChange: () => {}, onRest: () => rests++ });
  onTestFinished(() => watcher.close());
  for (const file of [a, link, later]) watcher.add(file, stampOf(file));

  const saves = {
    'of the same length': () => writeFileSync(a, '2'),
    'by a rename': () => {
      writeFileSync(`${a}~`, '3');
      renameSync(`${a}~`, a);
    },
    'by truncating first': async () => {
      writeFileSync(a, '');
      await sleep(80);
      writeFileSync(a, '4');
    },
    'behind a link': () => writeFileSync(b, '2'),
    'of the link itself': () => {
      rmSync(link);
      symlinkSync(c, link);
    },
    'into a new folder': () => {
      mkdirSync(join(folder, 'new'));
      writeFileSync(later, '1');
    },
    'that deletes': () => rmSync(a),
    'that brings back': () => writeFileSync(a, '5'),
    'between the read and the watch': () => {
      const stamp = stampOf(b);
      writeFileSync(b, '33');
      watcher.add(b, stamp);
    },
  };
  for (const [way, save] of Object.entries(saves)) {
    rests = 0;
    await save();
    await expect.poll(() => rests, { message: `a save ${way}`, interval: 10, timeout: 10_000 }).toBe(1);
  }

  watcher.keepOnly(new Set([a]));
  writeFileSync(b, '444');
  await sleep(150);
  expect(rests).toBe(1);
});
