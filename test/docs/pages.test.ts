/** What can be checked of the manual without running it. examples.test.ts runs it. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/cli/main.js';
import { loadPreset } from '../../src/files/presets/load.js';
import { blocks, pages, ROOT } from './manual.js';

const OF_NODE_AND_NPM = ['--disable-wasm-trap-handler', '--wasm-max-mem-pages', '--no'];

/** Intermediate values that were released as causes. They keep working, but are of no use to a reader. */
const SCRATCH_CAUSE = /^(hills|hummocks|rubble|polarBeds|freshLava|brokenGround|outbreaks|warp|\w+Climate)$/;

const sources = ['bin', 'examples', 'presets', 'src'].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.\w+$/.test(path))
    .map((path) => join(folder, path)),
);

/** As GitHub makes them. */
const anchorsOf = ({ prose }) =>
  [...prose.matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = ({ path, prose }) =>
  [...prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, file, anchor]) => ({
    file: file ? join(dirname(path), file).replaceAll('\\', '/') : path,
    anchor,
  }));

test('every fenced block is of a kind that is tested', () => {
  expect(blocks.filter(({ kind }) => !kind).map(({ where }) => where)).toEqual([]);
  for (const { path, prose } of pages) expect(prose.match(/```|~~~|<pre>/), path).toBeNull();
});

test('every relative link leads to a file, and to a heading in it', () => {
  for (const page of pages) {
    for (const { file, anchor } of linksOf(page)) {
      expect.soft(existsSync(join(ROOT, file)), `${page.path} links to ${file}`).toBe(true);
      const target = pages.find(({ path }) => path === file);
      if (anchor) expect.soft(target ? anchorsOf(target) : [], `${page.path} links to ${file}`).toContain(anchor);
    }
  }
});

test('the README links to every page', () => {
  const [readme, ...others] = pages;
  const linked = linksOf(readme).map(({ file }) => file);
  expect(others.map(({ path }) => path).filter((path) => !linked.includes(path))).toEqual([]);
});

test('every page that the source mentions exists', () => {
  const mentioned = sources.flatMap((path) => readFileSync(join(ROOT, path), 'utf8').match(/docs\/[\w-]+\.md/g) ?? []);
  expect(mentioned).toContain('docs/field.md');
  expect(mentioned.filter((page) => !pages.some(({ path }) => path === page))).toEqual([]);
});

test('the table of causes lists each released cause once, and no scratch cause', () => {
  const names = readFileSync(join(ROOT, 'test/public-names/names.txt'), 'utf8');
  const released = names.match(/(?<=^cause )\w+/gm).filter((name) => !SCRATCH_CAUSE.test(name));
  const { prose } = pages.find(({ path }) => path === 'docs/field.md');
  const rows = prose.match(/^## Causes$[\s\S]*?^## /m)[0].match(/^\|.*/gm);
  const listed = rows.flatMap((row) => row.split('|')[2].match(/\w+(?=`)/g) ?? []);
  expect(listed.toSorted()).toEqual(released.toSorted());
});

test('nothing leads a reader to a package named planetgen in a registry', () => {
  const ways = [
    /\b(npx|npm (exec|x))\s+(?!--no\s)(-\S*\s+)*planetgen\b/,
    /\b(bunx|pnpx|dlx)\s+(-\S*\s+)*planetgen\b/,
    /\b(npm|pnpm|yarn|bun)\s+(i|install|add)( +[\w@/.-]+)*? +planetgen(?![\w/.-])/,
    /(unpkg\.com|jsdelivr\.net|esm\.(sh|run)|skypack\.dev|jspm\.(io|dev)|npmjs\.(com|org))\S*[/:]planetgen|npm:planetgen/,
  ];
  for (const path of [...pages.map(({ path }) => path), ...sources]) {
    const text = readFileSync(join(ROOT, path), 'utf8');
    expect
      .soft(
        ways.flatMap((way) => text.match(way)?.[0] ?? []),
        path,
      )
      .toEqual([]);
  }
});

test('the manual names every flag, and no flag that does not exist', () => {
  const flagsIn = (text) => text.match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [];
  const real = COMMANDS.flatMap((create) => create().options.map(({ long }) => long));
  const named = pages.flatMap(({ spans }) => spans.flatMap(flagsIn));
  expect(real.filter((flag) => !named.includes(flag))).toEqual([]);

  const others = ['bench/main.ts', 'bench/koppen.ts'].flatMap((file) =>
    flagsIn(readFileSync(join(ROOT, file), 'utf8')),
  );
  const ours = pages.flatMap(({ spans }) => spans.filter((span) => /^(--|planetgen )/.test(span)).flatMap(flagsIn));
  expect(ours.filter((flag) => ![...real, ...others, '--help', '--legend', ...OF_NODE_AND_NPM].includes(flag))).toEqual(
    [],
  );
});

test('every --set in the prose is accepted', async () => {
  const spans = pages.flatMap((page) => page.spans).filter((span) => /--set (?!path=)\S+=/.test(span));
  expect(spans.length).toBeGreaterThan(5);
  for (const span of spans) {
    const overrides = [...span.matchAll(/--set '?([^\s']+)/g)].map(([, override]) => override);
    await expect(loadPreset(span.match(/--preset (\S+)/)?.[1] ?? 'pelagia', overrides), span).resolves.toBeDefined();
  }
});
