import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { InputError, type RenderOptions, render } from '../../src/index.js';
import { planRender } from '../../src/render/picture/options.js';
import { planetgen } from '../cli/executable.js';
import { WORLDS } from '../format-1/stored.js';
import { scratch } from '../scratch.js';
import { copyWorld, smallPelagia, tinyMoon } from '../worlds.js';

const [TINY, RINGED] = ['tiny', 'ringed'].map((name) => join(WORLDS, name));
const pelagia = async () => (await smallPelagia()).folder;

async function draw(world: string, options: Partial<RenderOptions> = {}, name = 'picture.png') {
  const report = await render({ world, out: join(scratch(), name), size: 64, threads: 1, ...options });
  const image = () => sharp(readFileSync(report.file), { animated: true });
  return { ...report, metadata: await image().metadata(), pixels: await image().raw().toBuffer() };
}

const meanDifference = (a, b) => a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0) / a.length;
const meanStep = (pixels) => meanDifference(pixels.subarray(3), pixels);

/** A copy whose manifest lacks some keys, as if it had been baked without those parts. */
async function lacking(world, edit: (manifest) => void) {
  const folder = await copyWorld(world, join(scratch(), 'world'));
  const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
  edit(manifest);
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify(manifest));
  return folder;
}

test('any count of threads gives the same bytes, over tiles and bands of an odd size', async () => {
  const view = { size: [259, 261], link: '?lat=10&lon=140&altitudeKm=30000&time=50' } as const;
  const [one, three] = [await draw(await pelagia(), view), await draw(await pelagia(), { ...view, threads: 3 })];
  expect(one.metadata).toMatchObject({ format: 'png', width: 259, height: 261, channels: 3 });
  expect(readFileSync(one.file).equals(readFileSync(three.file))).toBe(true);
});

test('a small bake is drawn from its field, and a world with none from its maps', async () => {
  const view = { at: [30, -20], altitudeKm: 300, tilt: 0, sun: [30, -80] } as const;
  const field = await draw((await tinyMoon()).folder, view);
  const maps = await draw(await lacking(tinyMoon(), (manifest) => delete manifest.field), view);
  expect(meanStep(field.pixels)).toBeGreaterThan(4 * meanStep(maps.pixels));
});

test('maps that are finer than the pixels are drawn, and show the same planet as the field', async () => {
  const usual = await draw(await pelagia(), { size: 80 });
  const maps = await draw(await lacking(smallPelagia(), (manifest) => delete manifest.field), { size: 80 });
  const field = await draw(await lacking(smallPelagia(), (manifest) => delete manifest.maps.albedo), { size: 80 });
  expect(usual.pixels.equals(maps.pixels)).toBe(true);
  expect(meanDifference(field.pixels, maps.pixels)).toBeLessThan(3);
});

test('a world with neither field nor maps is a grey ball, with a warning', async () => {
  const world = await lacking(tinyMoon(), (manifest) => Object.assign(manifest, { field: undefined, maps: {} }));
  const warnings = [];
  const { pixels } = await draw(world, { size: 15, onWarning: (message) => warnings.push(message) });
  expect(pixels[3 * (7 * 15 + 7)]).toBeGreaterThan(60);
  expect(warnings).toEqual([expect.stringMatching(/drawn grey/)]);
});

test('land with neither field nor heights is not covered in surf', async () => {
  const view = { size: 32, altitudeKm: 0.15, tilt: 0, link: 'clouds=0&atmosphere=0&exaggeration=0' };
  const [heights, none] = [
    await draw(await lacking({ folder: TINY }, (manifest) => delete manifest.field), view),
    await draw(
      await lacking({ folder: TINY }, (manifest) => delete manifest.field && delete manifest.maps.height),
      view,
    ),
  ];
  expect(meanDifference(heights.pixels, none.pixels)).toBeLessThan(5);
});

test('clouds are as sharp from a small bake as the picture can show', async () => {
  const view = { link: '?lat=50&lon=20&altitudeKm=5000&tilt=0&sunLat=50&sunLon=20&time=900' };
  const hidden = (manifest) => {
    manifest.field.outputs = manifest.field.outputs.map((name) => name.replace('cause.clouds', 'cause.other'));
  };
  const [sharpened, baked] = [
    await draw(await pelagia(), view),
    await draw(await lacking(smallPelagia(), hidden), view),
  ];
  const soften = (picture) => sharp(picture.file).resize(4, 4).raw().toBuffer();
  expect(meanStep(sharpened.pixels)).toBeGreaterThan(1.3 * meanStep(baked.pixels));
  expect(meanDifference(await soften(sharpened), await soften(baked))).toBeLessThan(12);
});

test.each([
  ['air', TINY],
  ['rings', RINGED],
])('a sprite has partial alpha for %s, and over black is the opaque picture', async (_, world) => {
  const { pixels } = await draw(world, { size: 96, transparent: true, link: 'heading=0' });
  const opaque = await draw(world, { size: 96, link: 'stars=0' });
  const alphas = pixels.filter((_, at) => at % 4 === 3);
  const overBlack = opaque.pixels.map((_, at) =>
    Math.round((pixels[at + Math.floor(at / 3)] * alphas[Math.floor(at / 3)]) / 255),
  );
  expect(Math.max(...overBlack.map((value, at) => Math.abs(value - opaque.pixels[at])))).toBeLessThanOrEqual(1);
  expect(alphas.filter((alpha) => alpha > 0 && alpha < 255).length).toBeGreaterThan(200);
  expect(alphas[48 * 96 + 48]).toBe(255);
});

test.each([
  [TINY, { size: [40, 70] }],
  [RINGED, { size: [90, 50], heading: 40, at: [35, 0] }],
  [RINGED, { size: 50, link: 'rings=0' }],
])('by default the whole body fills the picture %#', async (world, options) => {
  const { file, width, height } = await draw(world, { ...options, transparent: true });
  const { info } = await sharp(file)
    .extractChannel(3)
    .toBuffer()
    .then((alpha) => sharp(alpha).trim({ background: 'black', threshold: 0 }).toBuffer({ resolveWithObject: true }));
  const [left, top] = [-info.trimOffsetLeft, -info.trimOffsetTop];
  const margins = [left / width, 1 - (left + info.width) / width, top / height, 1 - (top + info.height) / height];
  expect(Math.min(...margins)).toBeGreaterThan(0.01);
  expect(Math.min(...margins)).toBeLessThan(0.09);
});

test('a turn loops, as a sheet or as an animation, and the planet turns eastward under a fixed sun', async () => {
  const turn = { size: 24, at: [0, 0], sun: [0, -30], transparent: true } as const;
  const sheet = await draw(TINY, { ...turn, frames: 8, sheet: true });
  expect(sheet).toMatchObject({ width: 96, height: 48, frames: 8, columns: 4, rows: 2 });
  const sixth = await sharp(sheet.file).extract({ left: 48, top: 24, width: 24, height: 24 }).raw().toBuffer();
  const still = await draw(TINY, { ...turn, at: [0, -270], sun: [0, -300] });
  expect(sixth.equals(still.pixels)).toBe(true);

  for (const format of ['webp', 'gif']) {
    const { metadata, pixels } = await draw(TINY, { ...turn, frames: 4 }, `turn.${format}`);
    expect(metadata).toMatchObject({ format, pages: 4, width: 24, pageHeight: 24, loop: 0, hasAlpha: true });
    const middle = (frame) => frame.subarray(4 * 24 * 11 + 4 * 6, 4 * 24 * 11 + 4 * 18);
    expect(meanDifference(middle(pixels.subarray(3 * still.pixels.length)), middle(still.pixels))).toBeLessThan(6);
  }
});

test('the command writes a JPEG, and reports a view that gives the same picture', async () => {
  const folder = scratch();
  const flags = ['--out', 'new/a.JPG', '--size', '48x32', '--heading', '20', '--json'];
  const { code, stdout, stderr } = await planetgen(folder, 'render', RINGED, ...flags);
  expect([code, stderr]).toEqual([0, expect.stringMatching(/100% /)]);
  const again = await draw(RINGED, { size: '48x32', ...JSON.parse(stdout).view }, 'a.webp');
  expect(again.metadata.format).toBe('webp');
  expect(readdirSync(join(folder, 'new'))).toEqual(['a.JPG']);
  expect(meanDifference(await sharp(join(folder, 'new/a.JPG')).raw().toBuffer(), again.pixels)).toBeLessThan(4);
});

test.each(['old.png', 'old.jpg'])('an abort leaves %s as it was, and nothing beside it', async (name) => {
  const [folder, controller] = [scratch({ [name]: 'old' }), new AbortController()];
  const options = { signal: controller.signal, onProgress: () => controller.abort(new Error('enough')) };
  await expect(render({ world: RINGED, out: join(folder, name), size: 8000, threads: 1, ...options })).rejects.toThrow(
    /^enough$/,
  );
  expect([readdirSync(folder), readFileSync(join(folder, name), 'utf8')]).toEqual([[name], 'old']);
});

describe('options', () => {
  const plan = async (options) => planRender({ world: await pelagia(), out: join(scratch(), 'a.png'), ...options });

  test('a link is read as the viewer reads it, and flags override it', async () => {
    const link = 'https://example.com/a?world=w&lat=20&lon=999&tilt=x&altitudeKm=9e6&sunLon=60&clouds=0#heading=5';
    const { view } = await plan({ link: new URL(link), time: 3, sun: [1, 2] });
    expect(view).toMatchObject({
      lat: 20,
      tilt: 0,
      heading: 0,
      altitudeKm: 99 * 12000,
      clouds: false,
      time: 3,
      sunLon: 2,
    });
    expect(view.lon).toBe((await plan({})).view.lon);
  });

  test('a link that only sets layers keeps the framing, and makes room for taller mountains', async () => {
    const altitude = async (link) => (await plan({ link })).view.altitudeKm;
    const usual = await altitude(undefined);
    expect(await altitude('clouds=0')).toBe(usual);
    expect(await altitude('exaggeration=10')).toBeGreaterThan(1.1 * usual);
  });

  test.each([
    [{ link: 'http://127.0.0.1:4242/?world=tiny&lat=20&altitudeKm=9&time=0&ui=0&sunFollows=0#top' }, []],
    [{ link: '?world=other&lat=20' }, [/to the world "other", .* of "tiny"/]],
    [{ link: '?lat=95&altitude=3&lon=4' }, [/"lat=95" is ignored/, /"altitude=3" is ignored/]],
    [{ link: '?view=slope' }, [/diagnostic view is not drawn/]],
    [{ link: 'http://127.0.0.1:4242/?world=tiny' }, [/holds no view; .* in quotes/]],
    [{ link: 'http://127.0.0.1:4242/' }, [/holds no view/]],
    [{ tilt: 60 }, [/looks past the planet; use a --tilt under 33,/]],
    [{ tilt: 30 }, []],
    [{ tilt: 80, altitudeKm: 0.2 }, []],
  ])('%o warns of %o', async (options, expected) => {
    const warnings = [];
    await plan({ world: TINY, ...options, onWarning: (message) => warnings.push(message) });
    expect(warnings).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });

  test('a value that the shell split at a space gets advice', async () => {
    const { code, stderr } = await planetgen(scratch(), 'render', TINY, '--out', 'a.png', '--at', '30,', '20');
    expect([code, stderr]).toEqual([2, expect.stringMatching(/got 2\. Put a value that has spaces in quotes/)]);
  });

  test.each([
    [{ out: 'new.png/' }, /new.png\/: it is a folder/],
    [{ size: '16385x100' }, /--size is "16385x100"; .* 1 to 16384/],
    [{ size: '4k' }, /--size is "4k"; use WIDTHxHEIGHT/],
    [{ size: 16384, out: 'a.webp' }, /WebP holds at most 16383/],
    [{ size: 4000, frames: 7, sheet: true, out: 'a.webp' }, /WebP holds at most 100 million/],
    [{ out: 'a.tiff' }, /--out is "a.tiff"; name a .png/],
    [{ out: undefined }, /--out is/],
    [{ out: 'a.jpg', transparent: true }, /cannot be transparent/],
    [{ out: 'a.gif' }, /is for an animation/],
    [{ frames: 4 }, /cannot hold an animation.*--sheet/],
    [{ sheet: true }, /--sheet needs --frames/],
    [{ frames: 1001, sheet: true }, /--frames is 1001/],
    [{ frames: 5, sheet: true, size: 8000 }, /do not fit in a sheet/],
    [{ frames: 100, size: 2000, out: 'a.gif' }, /at most 150 million pixels/],
    [{ altitudeKm: 239 }, /--altitude-km is 239; use 240 to 1188000/],
    [{ link: '?altitudeKm=3' }, /link's altitudeKm is 3, too low/],
    [{ sun: [91, 0] }, /--sun is "91,0"/],
    [{ tilt: 151 }, /--tilt is 151/],
    [{ altitude: 3 }, /unknown option altitude/],
  ])('%o is refused', async (options, message) => {
    const error = await plan(options).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  test('the limits themselves are accepted, and no file may be written inside the world', async () => {
    expect((await plan({ size: 16384, altitudeKm: 240 })).layout).toMatchObject({ width: 16384, height: 16384 });
    expect((await plan({ size: [8000, 100], frames: 7, sheet: true })).layout).toMatchObject({ columns: 2, rows: 4 });
    await expect(plan({ out: join(await pelagia(), 'a.png') })).rejects.toThrow(/inside the world/);
  });
});
