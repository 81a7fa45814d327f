import { Command } from 'commander';
import { BAKE_DEFAULTS } from '../bake/defaults.js';
import { collect, pluginOption } from './arguments.js';
import { printJson, printWarning } from './print.js';

interface PresetsFlags {
  set?: string[];
  seed?: string;
  plugins?: string[];
  json?: boolean;
  schema?: boolean;
}

const runPresets = async (
  name: string | undefined,
  { set, seed, plugins: given, json, schema }: PresetsFlags,
  command: Command,
): Promise<void> => {
  const { findPlugins, loadPlugins } = await import('../files/plugins.js');
  if (schema) {
    const { presetJsonSchema } = await import('../files/presets/json-schema.js');
    return printJson(presetJsonSchema(await loadPlugins(await findPlugins(given))));
  }
  const { listPresets, loadPreset } = await import('../files/presets/load.js');
  if (name !== undefined) {
    const preset = await loadPreset(name, set, { plugins: given, seed });
    const { idleLayerWarnings } = await import('../modules/idle-layers.js');
    for (const warning of idleLayerWarnings(preset)) printWarning(warning);
    return printJson(preset);
  }
  if (set)
    command.error('error: --set needs a preset; name one, as in planetgen presets pelagia --set ocean.share=0.5');
  if (seed) command.error('error: --seed needs a preset; name one, as in planetgen presets any-world --seed 7');

  const presets = (await listPresets()).map(({ name, description, radiusKm }) => ({ name, description, radiusKm }));
  if (json) return printJson(presets);
  const width = Math.max(...presets.map((preset) => preset.name.length));
  for (const preset of presets) console.log(`${preset.name.padEnd(width)}  ${preset.description}`);
};

export const presetsCommand = (): Command =>
  new Command('presets')
    .description('list the built-in presets, or check one and print it with every value resolved')
    .argument('[name|file]', 'a built-in name or a JSON file')
    .option('--set <path=value>', 'override one value; repeatable', collect)
    .option('--seed <seed>', `draws the values written as between or oneOf (default: ${BAKE_DEFAULTS.seed})`)
    .addOption(pluginOption())
    .option('--json', 'print the list as JSON')
    .option('--schema', 'print the JSON Schema of preset files, for editors')
    .addHelpText('after', '\nExamples:\n  planetgen presets\n  planetgen presets pelagia --set name=dune > dune.json')
    .action(runPresets);
