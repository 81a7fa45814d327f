import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

/** The shell opens a page in half the time, since it builds no window around it. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

/** The executable that a variable of the environment names, or else the first of `names` on the PATH. */
export function findBrowser(variable: string, names: string[]): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
  const path = process.env[variable] ?? onPath;
  if (!path)
    throw new Error(`The browser tests need ${names[0]}: run .ci/setup, or set ${variable} to its executable.`);
  return path;
}

export const findChromium = (): string => findBrowser('CHROMIUM', NAMES);

/** No background traffic. */
export const QUIET_FLAGS = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** Headless Chromium with WebGL2 in software, so that every machine draws the same, and no background traffic. */
export function launchChromium({ hasWebGpu = false } = {}): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      ...(hasWebGpu ? ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-vulkan=swiftshader'] : []),
      ...QUIET_FLAGS,
    ],
  });
}
