/** Gives each parsed expression its type, or refuses it. */
import type { FunctionCallNode } from '@shaderfrog/glsl-parser/ast/ast-types.js';
import { checkOrder } from './check-order.js';
import { type AstNode, Refusal } from './parse.js';
import {
  type BinaryOperator,
  type BuiltIn,
  type Expression,
  type ShadingFunction,
  shapeOf,
  type TextureFunction,
  type Tree,
  type Type,
  type Uniform,
  vectorOf,
} from './tree.js';
import {
  BUILT_IN_FORMS,
  canConstruct,
  describeForms,
  resultOfBinary,
  resultOfForms,
  TEXTURE_FORMS,
} from './type-rules.js';
import { holdsAny, operandsOf, rootOf, swizzle } from './walk.js';

/** The names that an expression can see. */
export interface Scope {
  /** Refuses a name that is no local, constant, switch or uniform. */
  value(node: AstNode, name: string): Expression;
  isWritable(local: string): boolean;
  uniform(name: string): Uniform | undefined;
  struct(name: string): Tree['structs'][string] | undefined;
  /** Refuses a name that is no function. */
  function(node: AstNode, name: string): ShadingFunction;
  /** Told of each use of a built-in or texture function. */
  onBuiltIn?(node: AstNode, call: Expression): void;
}

/** `function_call` to "function call". */
export const describeNode = (node: AstNode) => node.type.replaceAll('_', ' ');

const CONVERT = 'nothing is converted for you, so write 2. for a float, or float(i)';

export function expectType(node: AstNode, value: Expression, type: Type, what: string): Expression {
  if (value.type === type) return value;
  const isConvertible = shapeOf(type) && shapeOf(type)?.size === shapeOf(value.type)?.size;
  const fix = isConvertible ? `; convert it with ${type}(…)` : '';
  throw new Refusal(node, `${what} must be ${type}, but is ${value.type}${fix}`);
}

export function checkBinary(node: AstNode, operator: BinaryOperator, left: Expression, right: Expression): Expression {
  const type = resultOfBinary(operator, left.type, right.type);
  if (type) return { kind: 'binary', type, operator, left, right };
  const [a, b] = [shapeOf(left.type), shapeOf(right.type)];
  let fix = 'work on the components one by one';
  if (a && b) fix = a.scalar !== b.scalar ? CONVERT : operator === '%' && a.scalar === 'float' ? 'use mod()' : fix;
  throw new Refusal(node, `there is no ${left.type} ${operator} ${right.type}; ${fix}`);
}

function checkNumber(node: AstNode, token: string): Expression {
  if (node.type === 'float_constant') {
    const value = Number(token.replace(/f$/i, ''));
    if (Number.isFinite(Math.fround(value))) return { kind: 'literal', type: 'float', value };
    throw new Refusal(node, `${token} is not a 32-bit float; stay within 3.4e38`);
  }
  if (/^0\d/.test(token)) throw new Refusal(node, `${token} would be octal; drop the leading 0`);
  const value = Number(token.replace(/u$/i, ''));
  if (!(value <= 0xffffffff)) throw new Refusal(node, `${token} does not fit 32 bits; for a float, add a point`);
  return /u$/i.test(token)
    ? { kind: 'literal', type: 'uint', value }
    : { kind: 'literal', type: 'int', value: value | 0 };
}

function checkSelection(scope: Scope, node: AstNode, of: Expression, name: string): Expression {
  const members = scope.struct(of.type);
  if (members) {
    const type = members.find(([member]) => member === name)?.[1];
    if (type) return { kind: 'member', type, of, name };
    throw new Refusal(node, `${of.type} has no member ${name}; it has ${members.map(([member]) => member).join(', ')}`);
  }
  const size = of.type.includes('vec') ? (shapeOf(of.type)?.size ?? 0) : 0;
  for (const letters of ['xyzw', 'rgba', 'stpq']) {
    const components = [...name].map((letter) => letters.slice(0, size).indexOf(letter));
    if (name.length <= 4 && !components.includes(-1)) return swizzle(of, components);
  }
  const fix = size ? `use up to four of ${'xyzw'.slice(0, size)}` : 'only vectors and structs have parts';
  throw new Refusal(node, `${of.type} has no .${name}; ${fix}`);
}

function checkIndex(scope: Scope, node: AstNode, length: number): Expression {
  const index = checkExpression(scope, node);
  if (index.type !== 'uint') expectType(node, index, 'int', 'an index');
  if (index.kind === 'literal' && !(Number(index.value) >= 0 && Number(index.value) < length)) {
    throw new Refusal(node, `the index ${index.value} is out of range; use 0 to ${length - 1}`);
  }
  return index;
}

/** The parser nests a chain such as `.a[1].b` to the right. */
const stepsOf = (node: AstNode): AstNode[] =>
  node.type === 'postfix' ? [...stepsOf(node.expression), ...stepsOf(node.postfix)] : [node];

function checkPostfix(scope: Scope, node: AstNode): Expression {
  const [first, ...steps] = stepsOf(node);
  const array = first.type === 'identifier' ? scope.uniform(first.identifier) : undefined;
  let value: Expression;
  if (first.type === 'identifier' && array?.length && steps[0].type === 'quantifier') {
    const index = checkIndex(scope, steps[0].expression, array.length);
    value = { kind: 'element', type: array.type, uniform: first.identifier, index };
    steps.shift();
  } else value = checkExpression(scope, first);
  for (const step of steps) {
    if (step.type === 'field_selection') {
      value = checkSelection(scope, node, value, (step.selection as unknown as { identifier: string }).identifier);
    } else if (step.type === 'quantifier') {
      const shape = shapeOf(value.type);
      if (!shape || shape.size === 1) throw new Refusal(node, `${value.type} has no index; use a vector or a matrix`);
      const index = checkIndex(scope, step.expression, shape.columns ?? shape.size);
      if (index.kind === 'literal' && !shape.columns) value = swizzle(value, [Number(index.value)]);
      else value = { kind: 'index', type: vectorOf(shape.scalar, shape.columns ?? 1), of: value, index };
    } else throw new Refusal(node, '++ and -- give no value here; make it a statement of its own');
  }
  return value;
}

/** Something that can be assigned to. */
export function checkTarget(scope: Scope, node: AstNode): Expression {
  const target = checkExpression(scope, node);
  const root = rootOf(target);
  if (root.kind !== 'local' || !scope.isWritable(root.name)) {
    throw new Refusal(node, 'only a local or parameter that is not const can be written to; copy it into one');
  }
  if (target.kind === 'swizzle' && new Set(target.components).size < target.components.length) {
    throw new Refusal(node, 'a component is written twice; name each once');
  }
  if (holdsAny(target, (part) => part.kind === 'call') || (target.kind === 'index' && target.of.kind === 'swizzle')) {
    throw new Refusal(node, 'this index cannot be written through; index the vector itself, by a local');
  }
  return target;
}

function checkBuiltIn(scope: Scope, node: AstNode, name: string, argNodes: AstNode[]): Expression {
  const isTexture = Object.hasOwn(TEXTURE_FORMS, name);
  const sampler = isTexture && argNodes[0]?.type === 'identifier' ? argNodes[0].identifier : '';
  const samplerType = scope.uniform(sampler)?.type;
  const args = argNodes.slice(samplerType ? 1 : 0).map((arg) => checkExpression(scope, arg));
  const types = [...(samplerType ? [samplerType] : []), ...args.map((arg) => arg.type)];
  const forms = isTexture ? TEXTURE_FORMS[name as TextureFunction] : BUILT_IN_FORMS[name as BuiltIn];
  const type = resultOfForms(forms, types);
  if (!type)
    throw new Refusal(node, `there is no ${name}(${types.join(', ')}); give it ${describeForms(forms, types)}`);
  const call: Expression = isTexture
    ? { kind: 'texture', type, name: name as TextureFunction, sampler, args }
    : { kind: 'builtIn', type, name: name as BuiltIn, args };
  scope.onBuiltIn?.(node, call);
  return call;
}

export const isBuiltIn = (name: string) => Object.hasOwn(BUILT_IN_FORMS, name) || Object.hasOwn(TEXTURE_FORMS, name);

function checkCall(scope: Scope, node: FunctionCallNode): Expression {
  if (node.identifier.type === 'postfix' || (node.identifier.type === 'type_specifier' && node.identifier.quantifier)) {
    throw new Refusal(node, "there are no methods or array values; keep a uniform array's length in a const");
  }
  const callee = node.identifier.type === 'type_specifier' ? node.identifier.specifier : node.identifier;
  const name = 'token' in callee ? callee.token : 'identifier' in callee ? callee.identifier : 'struct';
  const argNodes = (node.args ?? []).filter((arg) => arg.type !== 'literal');
  if (isBuiltIn(name)) return checkBuiltIn(scope, node, name, argNodes);
  if (shapeOf(name)) {
    const args = argNodes.map((arg) => checkExpression(scope, arg));
    const types = args.map((arg) => arg.type);
    if (canConstruct(name, types)) return { kind: 'construct', type: name, args };
    throw new Refusal(node, `there is no ${name}(${types.join(', ')}); give it ${shapeOf(name)?.size} components`);
  }
  const members = scope.struct(name)?.map(([name, type]) => ({ name, type, direction: 'in' as const }));
  const { parameters, result } = members ? { parameters: members, result: name } : scope.function(node, name);
  if (argNodes.length !== parameters.length) {
    const list = parameters.map(({ name, type }) => `${type} ${name}`).join(', ');
    throw new Refusal(node, `${name} takes ${parameters.length} arguments, not ${argNodes.length}; give it (${list})`);
  }
  const args = parameters.map((parameter, place) => {
    const value = (parameter.direction === 'in' ? checkExpression : checkTarget)(scope, argNodes[place]);
    return expectType(argNodes[place], value, parameter.type, `${name}'s ${parameter.name}`);
  });
  return members ? { kind: 'construct', type: name, args } : { kind: 'call', type: result, name, args };
}

function checkUnary(node: AstNode, operator: string, operand: Expression): Expression {
  const scalar = shapeOf(operand.type)?.scalar;
  const takes = operator === '!' ? ['bool'] : operator === '~' ? ['int', 'uint'] : ['float', 'int', 'uint'];
  if (operator.length > 1) throw new Refusal(node, '++ and -- give no value here; make it a statement of its own');
  if (!scalar || !takes.includes(scalar)) {
    throw new Refusal(node, `there is no ${operator}${operand.type}; give it ${takes.join(' or ')}`);
  }
  return operator === '+' ? operand : { kind: 'unary', type: operand.type, operator: operator as '-', operand };
}

export function checkExpression(scope: Scope, node: AstNode): Expression {
  const value = checkParts(scope, node);
  const isInOrder = value.kind === 'choice' || (value.kind === 'binary' && /&&|\|\|/.test(value.operator));
  if (!isInOrder) checkOrder(scope.function, node, operandsOf(value));
  return value;
}

function checkParts(scope: Scope, node: AstNode): Expression {
  const check = (part: AstNode) => checkExpression(scope, part);
  switch (node.type) {
    case 'float_constant':
    case 'int_constant':
    case 'uint_constant':
      return checkNumber(node, node.token);
    case 'bool_constant':
      return { kind: 'literal', type: 'bool', value: node.token === 'true' };
    case 'identifier':
      return scope.value(node, node.identifier);
    case 'group':
      return check(node.expression);
    case 'postfix':
      return checkPostfix(scope, node);
    case 'function_call':
      return checkCall(scope, node);
    case 'unary':
      return checkUnary(node, node.operator.literal, check(node.expression));
    case 'binary': {
      const operator = node.operator.literal;
      if (operator === ',') throw new Refusal(node, 'there is no comma operator; write two statements');
      if (operator === '^^') throw new Refusal(node, 'there is no ^^; use !=');
      return checkBinary(node, operator as BinaryOperator, check(node.left), check(node.right));
    }
    case 'ternary': {
      const condition = expectType(node, check(node.expression), 'bool', 'a condition');
      const whenTrue = check(node.left);
      const whenFalse = expectType(node.right, check(node.right), whenTrue.type, 'the second arm of ?:');
      if (!shapeOf(whenTrue.type)) throw new Refusal(node, `WebGL has no ?: of ${whenTrue.type}; use if and else`);
      return { kind: 'choice', type: whenTrue.type, condition, whenTrue, whenFalse };
    }
    case 'assignment':
      throw new Refusal(node, 'an assignment gives no value here; make it a statement of its own');
    default:
      throw new Refusal(node, `the language has no ${describeNode(node)}; see docs/shading.md`);
  }
}
