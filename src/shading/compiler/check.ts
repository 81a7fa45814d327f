/** The front end: turns parsed files, in any order, into one typed tree, or refuses them with every fault it finds. */
import type {
  DeclarationNode,
  DeclaratorListNode,
  FunctionPrototypeNode,
  StructNode,
  TypeSpecifierNode,
} from '@shaderfrog/glsl-parser/ast/ast-types.js';
import { closest } from 'fastest-levenshtein';
import { checkExpression, describeNode, expectType, isBuiltIn } from './check-expression.js';
import { checkBody, checkName, checkQualifiers, type GlobalScope } from './check-function.js';
import { type AstNode, type ParsedFile, Refusal, ShadingError } from './parse.js';
import { type Expression, type Parameter, shapeOf, type Tree, type Type, type Uniform } from './tree.js';
import { holdsAny, takesDerivative } from './walk.js';

type Declared =
  | { kind: 'struct'; node: StructNode }
  | { kind: 'const' | 'uniform'; node: DeclarationNode; list: DeclaratorListNode }
  | { kind: 'function'; node: FunctionPrototypeNode; body?: AstNode };
type Global = Declared & { file: string; state?: 'open' | 'done' | 'failed' };

/** Stops the check of what uses a faulty global, whose own fault is already recorded. */
class AlreadyRefused extends Error {}

const UNIFORM_TYPES = /^(float|int|vec[234]|mat[34]|sampler(2D|Cube|3D|2DArray))$/;
/** Uniforms are printed as they are, so they must avoid these: likely names that GLSL or WGSL keeps for itself. */
const RESERVED = new Set(
  `active alias array auto buffer cast centroid class common compile default do enable enum export external filter final
  fixed flat fn from get half import input interface let long loop macro match meta module move new noise null of
  operator output override package partition pass patch precise private public ref register require resource sample
  sampler select self set shared short smooth snorm static target template this type union unorm use var where with
  yield`.split(/\s+/),
);

function typeName({ specifier }: TypeSpecifierNode): string {
  return 'token' in specifier ? specifier.token : 'identifier' in specifier ? specifier.identifier : 'struct';
}

function declaredBy(node: AstNode): [name: string, Declared][] {
  if (node.type === 'declaration_statement') return declaredBy(node.declaration);
  if (node.type === 'function' || node.type === 'function_prototype') {
    const [prototype, body] = node.type === 'function' ? [node.prototype, node.body] : [node];
    return [[prototype.header.name.identifier, { kind: 'function', node: prototype, body }]];
  }
  if (node.type !== 'declarator_list') throw new Refusal(node, `the language has no ${describeNode(node)}; delete it`);
  const { qualifiers, specifier } = node.specified_type;
  if (specifier.specifier.type === 'struct' && specifier.specifier.typeName && node.declarations.length === 0) {
    return [[specifier.specifier.typeName.identifier, { kind: 'struct', node: specifier.specifier }]];
  }
  const [kind] = qualifiers ? checkQualifiers(node, qualifiers, ['const', 'uniform']) : [];
  if (!kind) throw new Refusal(node, 'there are no global variables; use const or uniform, or pass it as an argument');
  return node.declarations.map((one) => [one.identifier.identifier, { kind: kind as 'const', node: one, list: node }]);
}

/**
 * @example
 * const tree = check([parse('half.glsl', 'float halve(float x) { return x / 2.; }')]);
 */
export function check(files: ParsedFile[]): Tree {
  const tree: Tree = { structs: {}, constants: {}, switches: [], uniforms: {}, functions: {} };
  const globals = new Map<string, Global>();
  const faults: string[] = [];

  function attempt<Result>(file: string, around: AstNode, run: () => Result): Result | undefined {
    try {
      return run();
    } catch (error) {
      if (error instanceof Refusal)
        faults.push(`${file}:${error.line ?? around.location?.start.line}: ${error.message}`);
      else if (!(error instanceof AlreadyRefused)) throw error;
    }
  }

  /** Checks a global, but for a function's body, when it is first used. So each enters the tree after what it uses. */
  function resolve(name: string, kind: Global['kind']): boolean {
    const global = globals.get(name);
    if (global?.kind !== kind) return false;
    if (global.state === 'open') throw new Refusal(global.node, `${name} is defined by itself; break the circle`);
    if (!global.state) {
      global.state = 'open';
      global.state = attempt(global.file, global.node, () => define(name, global) ?? ('done' as const)) ?? 'failed';
    }
    if (global.state === 'failed') throw new AlreadyRefused();
    return true;
  }

  function unknown(node: AstNode, what: string, name: string, kinds: Global['kind'][]): Refusal {
    const names = [...globals].flatMap(([name, { kind }]) => (kinds.includes(kind) ? name : []));
    const nearest = names.length > 0 ? ` (the nearest global is ${closest(name, names)})` : '';
    return new Refusal(node, `there is no ${what} named ${name}; declare it or correct the name${nearest}`);
  }

  const scope: Omit<GlobalScope, 'attempt'> = {
    has: (name) => globals.has(name),
    isWritable: () => false,
    uniform: (name) => (resolve(name, 'uniform') ? tree.uniforms[name] : undefined),
    struct: (name) => (resolve(name, 'struct') ? tree.structs[name] : undefined),
    function(node, name) {
      if (resolve(name, 'function')) return tree.functions[name];
      throw unknown(node, 'function', name, ['function', 'struct']);
    },
    value(node, name) {
      if (resolve(name, 'const')) {
        if (tree.switches.includes(name)) return { kind: 'switch', type: 'bool', name };
        return { kind: 'constant', type: tree.constants[name].type, name };
      }
      const uniform = scope.uniform(name);
      if (!uniform) throw unknown(node, 'value', name, ['const', 'uniform']);
      if (uniform.length) throw new Refusal(node, `${name} is an array; take one item, as in ${name}[0]`);
      if (!shapeOf(uniform.type)) throw new Refusal(node, `${name} is a sampler; give it only to a texture function`);
      return { kind: 'uniform', type: uniform.type, name };
    },
    type(node) {
      const name = typeName(node);
      if (node.quantifier) throw new Refusal(node, 'only uniforms are arrays, written vec4 name[N]; use a struct');
      if (shapeOf(name) || scope.struct(name)) return name;
      if (name.startsWith('sampler')) throw new Refusal(node, 'a sampler is only a uniform; read it by its own name');
      const fix = 'use float, int, uint, bool, vecN, ivecN, uvecN, mat3, mat4 or a struct';
      throw new Refusal(node, `there is no type named ${name}; ${fix}`);
    },
  };

  function member(node: AstNode & { quantifier?: unknown }, name: string | undefined, type: TypeSpecifierNode) {
    if (!name) throw new Refusal(node, 'this parameter has no name; give it one');
    if (node.quantifier) throw new Refusal(node, `${name} is an array, which only a uniform can be; use a struct`);
    return [checkName(node, name), scope.type(type)] as [string, Type];
  }

  function wholeNumberOf(value: Expression): number {
    if (value.kind === 'constant') return wholeNumberOf(tree.constants[value.name]);
    if (value.kind === 'literal') return value.type === 'int' ? Number(value.value) : Number.NaN;
    if (value.kind !== 'binary') return Number.NaN;
    const [a, b] = [wholeNumberOf(value.left), wholeNumberOf(value.right)];
    return value.operator === '+'
      ? a + b
      : value.operator === '-'
        ? a - b
        : value.operator === '*'
          ? a * b
          : Number.NaN;
  }

  function defineUniform(name: string, node: DeclarationNode, specifier: TypeSpecifierNode) {
    const type = typeName(specifier) as Uniform['type'];
    if (RESERVED.has(name)) throw new Refusal(node, `${name} is reserved, and a uniform keeps its name; rename it`);
    if (!UNIFORM_TYPES.test(type) || node.initializer) {
      throw new Refusal(node, `make ${name} a float, int, vecN, mat3, mat4 or sampler, with no value`);
    }
    tree.uniforms[name] = { type };
    if (!node.quantifier && !specifier.quantifier) return;
    const size = node.quantifier?.length === 1 && node.quantifier[0].expression;
    const length = size ? wholeNumberOf(checkExpression(scope, size)) : 0;
    if (type !== 'vec4' || !(length > 0)) {
      throw new Refusal(node, `write an array as vec4 ${name}[N], where N is made of whole constants with + - and *`);
    }
    tree.uniforms[name].length = length;
  }

  function defineConstant(name: string, node: DeclarationNode, specifier: TypeSpecifierNode) {
    const [, type] = member(node, name, specifier);
    const value = node.initializer && expectType(node, checkExpression(scope, node.initializer), type, name);
    if (!value || holdsAny(value, (part) => /uniform|element|texture|call/.test(part.kind) || takesDerivative(part))) {
      throw new Refusal(node, `${name} needs a value made of constants and built-ins; or make it a function`);
    }
    if (value.kind !== 'literal' || type !== 'bool') tree.constants[name] = value;
    else if (value.value) throw new Refusal(node, `the switch ${name} is off unless a host sets it; write false`);
    else tree.switches.push(name);
  }

  function define(name: string, global: Global): undefined {
    if (global.kind === 'struct') {
      const members = global.node.declarations.flatMap(({ declaration }) =>
        declaration.declarations.map((one) =>
          member(one, one.identifier.identifier, declaration.specified_type.specifier),
        ),
      );
      const twice = members.find(([one], place) => members.findIndex(([other]) => other === one) < place);
      if (twice) throw new Refusal(global.node, `${name} has two members named ${twice[0]}; rename one`);
      tree.structs[name] = members;
    } else if (global.kind === 'function') {
      const { specifier } = global.node.header.returnType;
      const listed = (global.node.parameters ?? []).filter((one) => typeName(one.specifier) !== 'void');
      const parameters = listed.map((one): Parameter => {
        const words = checkQualifiers(one, one.qualifier, ['in', 'out', 'inout', 'const']);
        const [parameter, type] = member(one, one.identifier?.identifier, one.specifier);
        if (name.endsWith('Vertex') && globals.has(parameter)) {
          throw new Refusal(one, `${parameter} names both an attribute and a global; rename the global`);
        }
        return { name: parameter, type, direction: (words.find((word) => word !== 'const') ?? 'in') as 'in' };
      });
      tree.functions[name] = { parameters, result: typeName(specifier) === 'void' ? 'void' : scope.type(specifier) };
    } else {
      (global.kind === 'const' ? defineConstant : defineUniform)(
        name,
        global.node,
        global.list.specified_type.specifier,
      );
    }
  }

  for (const { file, nodes } of files) {
    for (const [name, declared] of nodes.flatMap((node) => attempt(file, node, () => declaredBy(node)) ?? [])) {
      attempt(file, declared.node, () => {
        const other = globals.get(checkName(declared.node, name));
        const where = other ? `at ${other.file}:${other.node.location?.start.line}` : isBuiltIn(name) && 'by GLSL';
        if (where) throw new Refusal(declared.node, `${name} is already declared ${where}; rename or delete one`);
        globals.set(name, { ...declared, file });
      });
    }
  }

  const callees = new Map<string, Set<string>>();
  /** Where each function first takes a derivative. */
  const derivatives = new Map<string, string>();
  for (const [name, global] of globals) {
    const attemptHere = <Result>(run: () => Result) => attempt(global.file, global.node, run);
    if (!attemptHere(() => resolve(name, global.kind)) || global.kind !== 'function') continue;
    const { body, node } = global;
    const called = new Set<string>();
    callees.set(name, called);
    const inside: GlobalScope = {
      ...scope,
      attempt: attemptHere,
      function(at, callee) {
        called.add(callee);
        return scope.function(at, callee);
      },
      onBuiltIn(at, call) {
        if (takesDerivative(call)) derivatives.set(name, `${global.file}:${at.location?.start.line}`);
      },
    };
    const fixed = (node.parameters ?? []).filter((one) => one.qualifier?.some(({ token }) => token === 'const'));
    const fixedNames = fixed.map((one) => one.identifier.identifier);
    if (body) attemptHere(() => checkBody(inside, tree.functions[name], body, fixedNames));
  }

  const ordered: Tree['functions'] = {};
  function order(name: string, callers: string[]) {
    const { file, node } = globals.get(name) as Global;
    if (Object.hasOwn(ordered, name)) return;
    attempt(file, node, () => {
      if (callers.includes(name)) {
        throw new Refusal(node, `${[...callers.slice(callers.indexOf(name)), name].join(' calls ')}; use a loop`);
      }
      for (const callee of callees.get(name) ?? []) {
        if (callees.has(callee)) order(callee, [...callers, name]);
        const where = derivatives.get(name) ?? derivatives.get(callee);
        if (where) derivatives.set(name, where);
      }
      ordered[name] = tree.functions[name];
      if (name.endsWith('Vertex') && derivatives.has(name)) {
        const fix = 'use textureLod there, and no dFdx, dFdy or fwidth';
        throw new Refusal(node, `${name} reaches ${derivatives.get(name)}, but a vertex has no derivatives; ${fix}`);
      }
    });
  }
  for (const name of callees.keys()) order(name, []);

  if (faults.length > 0) throw new ShadingError(faults.join('\n'));
  return { ...tree, functions: ordered };
}
