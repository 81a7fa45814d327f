import { Command } from 'commander';
import { oneLine } from './print.js';

const INVALID = 1;

async function runValidate(world: string, { json }: { json?: boolean }): Promise<void> {
  const { validate } = await import('../inspect/validate.js');
  const report = await validate(world);
  const { folder, valid, checkedFiles, faults } = report;
  const verdict = valid
    ? `${folder} is valid: ${checkedFiles} files checked`
    : `${folder} is invalid, with ${faults.length} ${faults.length === 1 ? 'fault' : 'faults'}; copy or bake it again`;
  const lines = [...faults.map(({ file, problem }) => `${file}: ${problem}`), verdict];
  console.log('%s', json ? JSON.stringify(report, null, 2) : lines.map(oneLine).join('\n'));
  if (!valid) process.exitCode = INVALID;
}

export const validateCommand = (): Command =>
  new Command('validate')
    .description("check a baked world's manifest, hashes, images, meshes and field; exit 1 if it has a fault")
    .argument('<world>', "a baked world's folder")
    .option('--json', 'print one object, with every fault')
    .addHelpText('after', '\nExample:\n  planetgen validate out/pelagia-42')
    .action(runValidate);
