/** Command files import their work lazily, so that help and usage errors do not wait for it to load. */
import { createRequire } from 'node:module';
import { Command } from 'commander';
import { bakeCommand } from './bake.js';
import { exportCommand } from './export.js';
import { reportFailure } from './failure.js';
import { inspectCommand } from './inspect.js';
import { presetsCommand } from './presets.js';
import { previewCommand } from './preview.js';
import { oneLine } from './print.js';
import { renderCommand } from './render.js';
import { sampleCommand } from './sample.js';
import { siteCommand } from './site.js';
import { validateCommand } from './validate.js';
import { viewCommand } from './view.js';

export const COMMANDS: (() => Command)[] = [
  bakeCommand,
  previewCommand,
  renderCommand,
  sampleCommand,
  inspectCommand,
  validateCommand,
  exportCommand,
  presetsCommand,
  viewCommand,
  siteCommand,
];

/** The usual cause of an argument too many is a value that the shell split, such as `--at 35, -120`. */
const withAdvice = (message: string): string =>
  message.startsWith('error: too many arguments') ? `${message} Put a value that has spaces in quotes.` : message;

export const createProgram = (): Command => {
  const { version, description } = createRequire(import.meta.url)('../../package.json');
  const program = new Command('planetgen')
    .description(description)
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(`${withAdvice(oneLine(text))}\n`) })
    .addHelpText('after', '\nExample:\n  planetgen bake --seed 42 --preset pelagia');
  for (const create of COMMANDS) program.addCommand(create().copyInheritedSettings(program));
  return program;
};

export const main = async (argv: string[]): Promise<void> => {
  // A reader that has had enough, such as `head`, is not a failure.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') process.exitCode = 1;
    });
  }
  try {
    await createProgram().parseAsync(argv);
  } catch (error) {
    process.exitCode = reportFailure(error, argv.includes('--verbose'));
  }
};
