/** What the package's entry points export, read from the built declarations by the compiler. */
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Node, SyntaxKind } from 'typescript/ast';
import { API, type Checker, ModuleKind, SymbolFlags, type Symbol as TypeSymbol } from 'typescript/sync';

export interface Exports {
  names: string[];
  /** Our types that a public signature mentions and that its entry point does not export. */
  unexported: string[];
}

/** Its members are the preset keys, which are listed from the schema. */
const PRESET = 'Preset';

const ownNodes = ({ declarations }: TypeSymbol): Node[] =>
  declarations.filter(({ path }) => !path.includes('/node_modules/')).flatMap((handle) => handle.resolve() ?? []);

const isPrivate = (node: Node): boolean => node.getText().startsWith('private ');

const original = (checker: Checker, symbol: TypeSymbol): TypeSymbol =>
  symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

/** Those inherited from three or from JavaScript are not ours to keep. */
function membersOf(checker: Checker, symbol: TypeSymbol): TypeSymbol[] {
  const isType = symbol.flags & SymbolFlags.Type;
  const type = isType ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol);
  return checker.getPropertiesOfType(type).filter((member) => ownNodes(member).some((node) => !isPrivate(node)));
}

/** Visits a signature, and neither what it extends nor what is private. */
function walk(node: Node, visit: (node: Node) => void): void {
  if (node.kind === SyntaxKind.HeritageClause || isPrivate(node)) return;
  visit(node);
  node.forEachChild((child) => walk(child, visit));
}

/** The keys of a union's choices and of a record's values, which a type inferred from a schema does not write out. */
function inferredKeys(checker: Checker, symbol: TypeSymbol): string[] {
  if (!ownNodes(symbol).some((node) => node.getText().includes('z.infer<'))) return [];
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  const parts = type.isUnionType() ? type.getTypes() : checker.getIndexInfosOfType(type).map((info) => info.valueType);
  return parts.flatMap((part) => checker.getPropertiesOfType(part).map(({ name }) => name));
}

/** A schema's declaration writes out again the entries that it holds, whose keys are listed under their own types. */
const isEntrySchema = (node: Node): boolean => /^\w+: z\.Zod(?!Object<)/.test(node.getText());

/** Members, and the keys of objects that are written out inside a member or a union. */
function keysOf(checker: Checker, symbol: TypeSymbol): string[] {
  const inner = (owner: TypeSymbol, prefix: string): string[] => {
    const keys: string[] = [];
    for (const root of ownNodes(owner).filter((node) => !isEntrySchema(node))) {
      walk(root, (node) => {
        if (node !== root && node.kind === SyntaxKind.PropertySignature) keys.push(prefix + node.name.getText());
      });
    }
    return keys;
  };
  return [
    ...(symbol.flags & SymbolFlags.TypeAlias ? [...inner(symbol, ''), ...inferredKeys(checker, symbol)] : []),
    ...membersOf(checker, symbol).flatMap((member) => [member.name, ...inner(member, `${member.name}.`)]),
  ];
}

function mentionedBy(checker: Checker, symbol: TypeSymbol): TypeSymbol[] {
  const mentioned: TypeSymbol[] = [];
  for (const root of [symbol, ...membersOf(checker, symbol)].flatMap(ownNodes)) {
    walk(root, (node) => {
      const target = node.kind === SyntaxKind.TypeReference && checker.getSymbolAtLocation(node.typeName);
      if (target) mentioned.push(original(checker, target));
    });
  }
  return mentioned.filter((type) => ownNodes(type).length > 0 && !(type.flags & SymbolFlags.TypeParameter));
}

export function readExports(): Exports {
  const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  const entries = Object.entries<{ types?: string }>(exports).map(([path, { types }]) => ({
    entry: `planetgen${path.slice(1)}`,
    file: types && resolve(types),
  }));
  const api = new API({ cwd: process.cwd() });
  try {
    const rootFiles = entries.flatMap(({ file }) => file ?? []);
    const compilerOptions = { module: ModuleKind.NodeNext, strict: true };
    const [{ program, checker }] = api
      .createSnapshot({ createPrograms: [{ rootFiles, compilerOptions }] })
      .getProjects();
    const exportsOf = (file?: string): TypeSymbol[] =>
      file ? checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))) : [];

    const found: Exports = { names: [], unexported: [] };
    for (const { entry, file } of entries) {
      found.names.push(`entry ${entry}`);
      // Terrain is of no use without the runtime, so it may mention the runtime's types.
      const companion = entry === 'planetgen/terrain' ? resolve(exports['./runtime'].types) : undefined;
      const reachable = [...exportsOf(file), ...exportsOf(companion)].map((symbol) => original(checker, symbol));
      for (const exported of exportsOf(file)) {
        found.names.push(`export ${entry} ${exported.name}`);
        if (exported.name === PRESET) continue;
        const symbol = original(checker, exported);
        found.names.push(...keysOf(checker, symbol).map((key) => `member ${exported.name}.${key}`));
        for (const type of mentionedBy(checker, symbol)) {
          if (!reachable.includes(type)) found.unexported.push(`${entry}: ${exported.name} mentions ${type.name}`);
        }
      }
    }
    return found;
  } finally {
    api.close();
  }
}
