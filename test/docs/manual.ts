/** The manual as data: its pages, their prose and their fenced blocks. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Any fence that Markdown allows, also indented or in a quotation. */
const FENCE = /^[ \t>]*(`{3,}|~{3,})(.*)\n([\s\S]*?)^[ \t>]*\1[ \t]*$/gm;

/** How a block is tested. One that fits no kind fails the test of kinds. */
function kindOf(language, code) {
  // These need the built package, which is the copy that a plug-in imports.
  if (/planetgen\/landform|"plugins"/.test(code)) return 'pluginFile';
  if (/--plugin /.test(code)) return 'pluginShell';
  // test/browser/webgpu.test.ts runs these.
  if (/planetgen\/webgpu/.test(code)) return language === 'html' ? 'webgpuImportMap' : 'webgpu';
  if (language === 'sh') return 'shell';
  if (/^jsonc?$/.test(language)) return /"jobs"/.test(code) ? 'jobs' : 'preset';
  if (/^(js|ts)$/.test(language)) return /from '(planetgen|node:.*|\.\/src\/.*)';/.test(code) ? 'node' : 'browser';
  return { tsx: 'react', html: 'importMap', glsl: 'glsl', diff: 'diff', text: 'text' }[language];
}

const docs = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));

export const pages = ['README.md', ...docs.map((name) => `docs/${name}`)].map((path) => {
  const text = readFileSync(join(ROOT, path), 'utf8');
  const blocks = [...text.matchAll(FENCE)].map(({ 2: language, 3: code, index }) => ({
    page: path,
    where: `${path}:${text.slice(0, index).split('\n').length}`,
    language,
    code,
    kind: kindOf(language, code),
  }));
  const prose = text.replace(FENCE, '');
  return { path, blocks, prose, spans: [...prose.matchAll(/`([^`]+)`/g)].map(([, span]) => span.replace('\n', ' ')) };
});

export const blocks = pages.flatMap((page) => page.blocks);

/** Never empty, so that a test over a kind cannot pass by having nothing to do. */
export function blocksOf(...kinds) {
  const found = blocks.filter(({ kind }) => kinds.includes(kind));
  if (found.length === 0) throw new Error(`the manual has no block of the kind ${kinds}`);
  return found;
}

/** A name for a block's file that leads back to its page and line. */
export const fileOf = ({ where, language }) => `${where.replace(/\W/g, '-')}.${language}`;
