/** A site behind a host that misbehaves, under a policy, and in a browser that lacks something. */
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { site } from '../../src/index.js';
import { WORLDS } from '../format-1/stored.js';
import { copyWorld, quickBake, tinyMoon } from '../worlds.js';
import { sharedChromium } from './chromium.js';
import { FAULTS, startHost } from './host.js';
import { paintWorld } from './painted-world.js';
import { openViewer, patiently } from './viewer-page.js';

const POLICY = readFileSync('docs/web.md', 'utf8').match(/`(default-src [^`]+)`/)[1];
/** Two metres over the old world's sea, looking down, where few chunks are in view. */
const LANDED = '?world=tiny&lat=0.3&lon=0.3&altitudeKm=0.002&tilt=0&time=0';
const IN_THE_GRASS = LANDED.replace('lat=0.3&lon=0.3', 'lat=-10&lon=-102');
const root = mkdtempSync(join(tmpdir(), 'planetgen-hosts-'));
let [host, browser] = [];

beforeAll(async () => {
  await paintWorld(join(root, 'ball'));
  for (const name of ['tiny', 'ringed']) cpSync(join(WORLDS, name), join(root, name), { recursive: true });
  await copyWorld(tinyMoon(), join(root, 'moon'));
  await quickBake({
    preset: 'gas-giant',
    size: 16,
    out: root,
    name: 'ktx2',
    textures: 'ktx2',
    without: ['meshes', 'field', 'preview'],
  });
  await site({ dir: root });
  // So that a page can import the queries.
  writeFileSync(join(root, 'blank.html'), '');
  cpSync('dist', join(root, 'dist'), { recursive: true, filter: (path) => !/\.d\.ts$|viewer/.test(path) });
  [host, browser] = await Promise.all([startHost(root), sharedChromium()]);
});

afterEach(() => host.behave());

afterAll(async () => {
  await browser?.close();
  host?.close();
  rmSync(root, { recursive: true, force: true });
});

/** Seconds of waiting pass ten times as fast. */
function hurry() {
  for (const name of ['setInterval', 'setTimeout']) {
    const wait = globalThis[name];
    globalThis[name] = (then, ms) => wait(then, ms >= 1000 ? ms / 10 : ms);
  }
}

const open = (query, options) =>
  openViewer(browser, host.url + query, { draws: false, viewport: { width: 100, height: 100 }, ...options });

async function expectRecovery({ state, message }) {
  host.faults = [];
  await expect.poll(state, patiently).toBe('ready');
  expect(await message()).toBe('');
}

describe('the viewer names the fault, and recovers with the host', () => {
  test.each([
    ['silent', /manifest/, /ball\/manifest\.json: the download stalled/],
    ['stalls', /lod3/, /lod3\.glb: the download stalled/],
    ['drops', /normal\/px/, /px\.png: the connection (dropped|failed)/],
    ['resets', /manifest/, /manifest\.json: the connection failed/],
    ['fails', /lod3/, /lod3\.glb: the server answered 503/],
    ['cuts', /lod3/, /lod3\.glb: damaged or cut short/],
  ])('when it %s', async (fault, files, text) => {
    host.faults = [[files, FAULTS[fault]]];
    const viewer = await open('?world=ball', { script: hurry });
    await expect.poll(viewer.message, patiently).toMatch(text);
    expect([await viewer.state(), await viewer.message()]).toEqual(['failed', expect.not.stringContaining('CORS')]);
    await expectRecovery(viewer);
  });

  test('when the field fails, with a true altitude meanwhile and a closed notice staying closed', async () => {
    host.faults = [[/data\.gzip/, FAULTS.fails]];
    const viewer = await open(LANDED, { script: hurry });
    // The highest ground that there could be stands 180 m above the sphere.
    await expect.poll(viewer.readout, patiently).toMatch(/altitude 182 m$/);
    await viewer.page.getByRole('button', { name: 'Close' }).press('Enter');
    const tries = () => host.requests.filter((path) => path.endsWith('data.gzip')).length;
    await expect.poll(tries, patiently).toBeGreaterThan(tries() + 1);
    expect([await viewer.message(), await viewer.state()]).toEqual(['', 'failed']);
    await expectRecovery(viewer);
    expect(await viewer.readout()).toMatch(/altitude 2(\.\d+)? m$/);
    expect(viewer.page.workers().length).toBeGreaterThan(0);
  });

  test('when rings, and the field of a view, are not there yet', async () => {
    host.faults = [[/rings\/|\.wasm/, FAULTS.lacks]];
    const viewer = await open('?world=ringed&view=cause.bands&time=0', { script: hurry });
    await expect.poll(() => host.requests.join(), patiently).toMatch(/field\.wasm/);
    host.behave();
    await expectRecovery(viewer);
    expect(host.requests).toEqual(expect.arrayContaining(['/ringed/rings/color.png', '/ringed/field/field.wasm']));
  });

  test.each(['lacks', 'sendsPage'])('when a cache has kept its answer (%s)', async (fault) => {
    host.headers = { 'Cache-Control': 'max-age=31536000' };
    host.faults = [[/albedo\/px/, FAULTS[fault]]];
    const viewer = await open('?world=ball');
    expect(await viewer.state()).toBe('failed');
    host.faults = [];
    host.requests.length = 0;
    await viewer.page.reload();
    await expectRecovery(viewer);
    expect(host.requests).not.toContain('/ball/maps/albedo/nx.png');
  });

  test('when the context is lost', async () => {
    const viewer = await open('?world=ball');
    const loser = await viewer.page.evaluateHandle(() => view.getContext('webgl2').getExtension('WEBGL_lose_context'));
    await loser.evaluate((extension) => extension.loseContext());
    await expect.poll(viewer.message, patiently).toMatch(/taken its graphics away/);
    expect(await viewer.state()).toBe('failed');
    await loser.evaluate((extension) => extension.restoreContext());
    await expectRecovery(viewer);
  });
});

test.each([
  [/\.js$/, FAULTS.lacks, /could not load .*\.js/],
  [/\.css$/, FAULTS.resets, /could not load .*\.css/],
  [/\.js$/, FAULTS.cuts, /failed to start .*SyntaxError/],
])('a page whose %s fails says so', async (files, fault, text) => {
  host.faults = [[files, fault]];
  const { page, state } = await open('');
  expect([await state(), await page.getByRole('alert').textContent()]).toEqual(['failed', expect.stringMatching(text)]);
});

test('scripts that a host adds to the page may fail without stopping it', async () => {
  const added = '<script src="blocked.js"></script><script>throw new Error("theirs")</script></body>';
  host.faults = [[/index\.html/, (response, body) => response.end(String(body).replace('</body>', added))]];
  expect(await (await open('?world=ball')).state()).toBe('ready');
});

describe('queries', () => {
  async function query(world, { from = host, script } = {}) {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    if (script) await page.addInitScript(script);
    await page.goto(`${host.url}blank.html`);
    const ask = `loadSampler('${from.url}${world}').then((sampler) => sampler.heightKm([1, 2, 3]), String)`;
    return page.evaluate(`import('/dist/runtime/query.js').then(({ loadSampler }) => ${ask})`);
  }

  async function otherHost() {
    const other = await startHost(root);
    onTestFinished(other.close);
    return other;
  }

  test.each(['tiny', 'moon'])('of %s are the same where a host marks gzip, on any origin', async (world) => {
    const heightKm = await query(world);
    expect(heightKm).toBeTypeOf('number');
    host.marksGzip = true;
    const from = Object.assign(await otherHost(), { marksGzip: true, headers: { 'Access-Control-Allow-Origin': '*' } });
    expect([await query(world), await query(world, { from })]).toEqual([heightKm, heightKm]);
  });

  test.each([
    ['tiny', 1000],
    ['moon', 1e6],
  ])('of %s refuse other bytes that were sent as gzip', async (world, bytes) => {
    host.marksGzip = true;
    host.faults = [[/data\.gzip/, (response) => response.end(gzipSync(Buffer.alloc(bytes)))]];
    expect(await query(world)).toMatch(/data\.gzip: damaged/);
  });

  test('blame CORS only where it is at fault', async () => {
    const from = await otherHost();
    expect(await query('moon', { from })).toMatch(/does not allow CORS/);
    from.faults = [[/manifest/, FAULTS.resets]];
    expect(await query('moon', { from })).toMatch(/the connection failed/);
    host.headers = { 'Content-Security-Policy': "connect-src 'self'" };
    expect(await query('moon', { from })).toMatch(/Policy forbids fetching it; add http.* to connect-src/);
  });

  test.each(['DecompressionStream', 'WebAssembly'])('do not call a file damaged for want of %s', async (name) => {
    expect(await query('moon', { script: `delete globalThis.${name}` })).toMatch(new RegExp(`arrived whole.*${name}`));
  });
});

describe('under a Content Security Policy', () => {
  const openUnder = (policy, query, options) => {
    host.headers = { 'Content-Security-Policy': policy };
    return open(query, options);
  };

  test("the manual's lets an old world land, with its plants' textures, where the host marks gzip", async () => {
    host.marksGzip = true;
    const script = () => {
      const decode = createImageBitmap;
      globalThis.widths = [];
      globalThis.createImageBitmap = (...given) => decode(...given).then((image) => widths.push(image.width) && image);
    };
    const { page, state, problems, readout } = await openUnder(POLICY, IN_THE_GRASS, { script });
    expect([await state(), await readout()]).toEqual(['ready', expect.stringMatching(/altitude 2(\.\d+)? m$/)]);
    expect(problems).toEqual([expect.stringMatching(/inline script/)]);
    const mapSize = JSON.parse(readFileSync(join(root, 'tiny/manifest.json'), 'utf8')).maps.albedo.size;
    await expect.poll(() => page.evaluate(() => Math.max(...widths)), patiently).toBeGreaterThan(mapSize);
    expect(await page.locator('.lil-root').evaluate((panel) => getComputedStyle(panel).display)).toBe('flex');
  });

  test.each([
    [POLICY, '?world=ktx2', /KTX2 transcoder may not run.*'unsafe-eval'/],
    [POLICY.replace(" 'wasm-unsafe-eval'", ''), LANDED, /field\.wasm: arrived whole.*'wasm-unsafe-eval'/],
    [POLICY.replace('blob:', "'self'"), LANDED, /allow blob: in the page's worker-src/],
  ])('%s is named as the cause', async (policy, query, text) => {
    const { state, message } = await openUnder(policy, query);
    expect([await state(), await message()]).toEqual(['failed', expect.stringMatching(text)]);
  });

  test("KTX2 loads with 'unsafe-eval'", async () => {
    const { state } = await openUnder(POLICY.replace('wasm-unsafe', 'unsafe'), '?world=ktx2&time=0');
    expect(await state()).toBe('ready');
  });
});
