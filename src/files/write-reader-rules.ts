/** Run by the build: writes `reader-rules.js`, the part of the manifest's schema that readers check, into each folder named. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Rule } from '../format/reader-rules.js';
import { manifestSchema } from '../format/schema.js';

/** Nothing, if neither the value nor anything in it is marked. */
function ruleOf(json: unknown): Rule | undefined {
  if (typeof json !== 'object') return undefined;
  const schema = json as z.core.JSONSchema.JSONSchema & Pick<Rule, 'expected' | 'isListed'>;
  const each = ruleOf(schema.items ?? schema.additionalProperties);
  const keys = Object.entries(each ? {} : (schema.properties ?? {})).flatMap(([key, value]) => {
    const rule = ruleOf(value);
    return rule ? [[key, schema.required?.includes(key) ? rule : { ...rule, isOptional: true }]] : [];
  });
  if (!schema.isRelied && !each && keys.length === 0) return undefined;
  return {
    type: (schema.type === 'integer' ? 'number' : schema.type) as Rule['type'],
    expected: schema.expected,
    isListed: schema.isListed,
    isPositive: schema.exclusiveMinimum === 0 || undefined,
    equals: schema.const,
    length: schema.maxItems,
    keys: keys.length > 0 ? Object.fromEntries(keys) : undefined,
    each,
  };
}

const source = `export const MANIFEST_RULE = ${JSON.stringify(ruleOf(z.toJSONSchema(manifestSchema)))};\n`;
for (const folder of process.argv.slice(2)) writeFileSync(join(folder, 'reader-rules.js'), source);
