/** A map for people to read. It is drawn in bands of rows, so memory does not grow with its height. */
import { samplerOf } from '../../files/load-sampler.js';
import { hexOf } from '../../format/hex-color.js';
import { Kernel } from '../../graph/kernel.js';
import { NO_STORED_RIVERS, readCourses } from '../../sampling/geography/stored-rivers.js';
import { appearanceOf } from '../../shading/appearance.js';
import type { Exporter } from '../job.js';
import type { ExportOptions, ExportPlan } from '../options.js';
import { INKS } from './inks.js';
import { type Legend, letter } from './lettering.js';
import { type Stroke, traceLines } from './lines.js';
import { MapFrame, type Page } from './projections.js';
import { chooseTheme } from './themes.js';

const FILE = 'atlas.png';

export async function atlasExporter(
  plan: ExportPlan,
  { onWarning }: Pick<ExportOptions, 'onWarning'>,
): Promise<Exporter> {
  const { source, size: width, projection, theme: themeName } = plan;
  const { world } = source;
  const { preset, seed, radiusKm, preview } = world.manifest;
  // A globe shows the side with most to see.
  const { latitudeDeg = 0, longitudeDeg = 0 } = plan.at ?? (projection === 'orthographic' && preview ? preview : {});
  const page: Page = { projection, width, centre: { latitudeDeg, longitudeDeg } };
  const frame = new MapFrame(page);
  const field = new Kernel(source.kernel);
  const { painting, relief, caption, keys } = chooseTheme(themeName, source, field, frame.pixel);
  const courses = await readCourses(samplerOf(world, field));
  const lacks = courses ? [] : [{ what: 'rivers', reason: NO_STORED_RIVERS } as const];
  if (!courses) onWarning?.(`${world.folder} lacks rivers: ${NO_STORED_RIVERS}`);

  const lines = traceLines(frame, page, courses ?? []);
  const hasSea = source.hasGround && Boolean(appearanceOf(world.manifest).ocean);
  const hasBorders = painting.kind === 'classes' && painting.plates;
  const lineKeys = [
    [hasBorders, 'edge of a plate', INKS.border],
    [hasSea, 'coast', INKS.coast],
    [lines.rivers.length > 0, 'river', INKS.rivers],
  ] as const;
  const legend: Legend = {
    title: `${preset.name} ${seed}`,
    caption: `${caption}  ·  ${frame.title} projection  ·  radius ${radiusKm.toLocaleString('en')} km`,
    keys: [
      ...keys,
      ...lineKeys.flatMap(([isDrawn, label, ink]) => (isDrawn ? { color: hexOf(ink), label, isLine: true } : [])),
    ],
  };
  const { stamps, height } = await letter(frame, page, legend);

  return {
    files: [FILE],
    texels: width * height,
    images: 1,
    async write(job) {
      const bandBuffer = job.createBandBuffer({ width, height }, { channels: 3, bytes: 1 });
      await job.inBands(bandBuffer, (top, rows) => {
        const crossing = (strokes: Stroke[]): Stroke[] =>
          strokes.filter(
            (stroke) =>
              Math.max(stroke[1], stroke[3]) + stroke[4] >= top &&
              Math.min(stroke[1], stroke[3]) - stroke[4] <= top + rows,
          );
        return job.run('drawAtlasBand', {
          ...{ field: job.field, page, painting, relief, hasSea, top, rows, bandBuffer },
          lines: { rivers: crossing(lines.rivers), graticule: crossing(lines.graticule), frame: crossing(lines.frame) },
          stamps: stamps.filter((stamp) => stamp.top < top + rows && stamp.top + stamp.height > top),
        });
      });
      await job.writePng(bandBuffer, FILE);
      const [x, y] = frame.projection.translate();
      const placed = { ...page.centre, scale: frame.projection.scale(), translate: [x, y] as [number, number] };
      const listed = legend.keys.map(({ color, label }) => ({ color, label }));
      return {
        image: { width, height },
        atlas: { file: FILE, projection, theme: themeName, ...placed, legend: listed },
        lacks,
      };
    },
  };
}
