// Rewrites an input into a script whose declarations can be repeated and which may `import` and
// `await`. Declarations become assignments to globals; every line keeps its number.

/** @typedef {'const' | 'let' | 'var'} Kind */

const SCOPES = /Function|^(StaticBlock|PropertyDefinition)$/;

/** @type {(pattern: any) => string[]} */
function namesIn(pattern) {
  if (pattern === null) return [];
  if (pattern.type === 'Identifier') return [pattern.name];
  const parts = pattern.properties ?? pattern.elements;
  return parts
    ? parts.flatMap(namesIn)
    : namesIn(pattern.left ?? pattern.argument ?? pattern.value);
}

/**
 * The nodes that are outside every function, each with its parent.
 * @type {(node: any, found?: [node: any, parent: any][]) => [node: any, parent: any][]}
 */
function outerNodes(node, found = []) {
  for (const child of Object.values(node).flat()) {
    if (typeof child?.type !== 'string' || SCOPES.test(child.type)) continue;
    found.push([child, node]);
    outerNodes(child, found);
  }
  return found;
}

class Rewriter {
  /** @type {Map<string, Kind>} */
  declared = new Map();
  /** @type {{ start: number, end: number, text: string }[]} */
  #edits = [];
  /** @type {string[]} */
  #functions = [];
  #code;
  #program;

  /**
   * @param {string} code
   * @param {any} program
   */
  constructor(code, program) {
    this.#code = code;
    this.#program = program;
    this.nodes = outerNodes(program);
    this.isAsync = this.nodes.some(
      ([node]) =>
        node.type === 'AwaitExpression' || node.type === 'ImportDeclaration' || node.await,
    );
  }

  /** @type {(start: number, end: number, text: string) => void} */
  #edit(start, end, text) {
    const lineFeeds = this.#code.slice(start, end).replace(/[^\n]/g, '');
    this.#edits.push({ start, end, text: text + lineFeeds });
  }

  /** @type {(start: number, end: number, opening: string, closing: string) => void} */
  #surround(start, end, opening, closing) {
    this.#edit(start, start, opening);
    this.#edit(end, end, closing);
  }

  /** @type {(name: string, kind: Kind) => void} */
  #declare(name, kind) {
    // A constant takes only one assignment.
    this.declared.set(name, kind === 'const' && this.declared.has(name) ? 'let' : kind);
  }

  /** @type {(node: any, isInLoopHead: boolean) => void} */
  #variables(node, isInLoopHead) {
    const { kind, declarations, start } = node;
    for (const { id, init } of declarations) {
      for (const name of namesIn(id)) this.#declare(name, kind);
      if (init === null && kind === 'let') this.#edit(id.end, id.end, ' = undefined');
    }
    if (kind === 'var' && !this.isAsync) return;
    this.#edit(start, start + kind.length, isInLoopHead ? '' : 'void(');
    const { end } = declarations.at(-1);
    if (!isInLoopHead) this.#edit(end, end, node.end === end && !node.isForInit ? ');' : ')');
  }

  /** @param {any} node */
  #import({ start, end, specifiers, source, attributes }) {
    const options = attributes.map((/** @type {any} */ each) =>
      this.#code.slice(each.start, each.end),
    );
    const bindings = [];
    const wanted = [];
    let value = 'await @';
    for (const { type, local, imported } of specifiers) {
      this.#declare(local.name, 'const');
      if (type === 'ImportNamespaceSpecifier') value = `${local.name} = await @`;
      else {
        const name = JSON.stringify(imported?.name ?? imported?.value ?? 'default');
        wanted.push(name);
        bindings.push(`${name}: ${local.name}`);
      }
    }
    const complaint = JSON.stringify(
      `The requested module '${source.value}' does not provide an export named `,
    );
    const check = `for (const name of [${wanted}]) if (!(name in found)) throw new SyntaxError(${complaint} + "'" + name + "'");`;
    const loading = `import(${source.raw}, { with: { ${options} } }).then((found) => { ${check} return found; })`;
    this.#edit(start, end, `void({ ${bindings} } = ${value.replace('@', () => loading)});`);
  }

  /** @param {any} node */
  #statement(node) {
    if (node.type === 'ExportNamedDeclaration' && node.declaration) {
      this.#edit(node.start, node.declaration.start, '');
      this.#statement(node.declaration);
    } else if (node.type === 'ImportDeclaration') this.#import(node);
    else if (node.type === 'ClassDeclaration') {
      this.#declare(node.id.name, 'let');
      this.#surround(node.start, node.end, `void(${node.id.name} = `, ');');
    } else if (node.type === 'FunctionDeclaration') {
      this.#declare(node.id.name, 'var');
      this.#functions.push(node.id.name);
    } else if (node.kind === 'let' || node.kind === 'const') this.#variables(node, false);
  }

  run() {
    const { body } = this.#program;
    for (const node of body) this.#statement(node);
    for (const [node, parent] of this.nodes) {
      if (node.kind !== 'var') continue;
      this.#variables({ ...node, isForInit: parent.init === node }, parent.left === node);
    }
    const last = body.at(-1);
    // In an array, a promise that is the value is not awaited.
    if (this.isAsync && last.type === 'ExpressionStatement') {
      this.#edit(last.start, last.start, 'return [(');
      const end = this.#code[last.end - 1] === ';' ? last.end - 1 : last.end;
      this.#edit(end, end, ')]');
    }

    let [script, position] = ['', 0];
    for (const { start, end, text } of this.#edits.sort((one, other) => one.start - other.start)) {
      script += this.#code.slice(position, start) + text;
      position = end;
    }
    script += this.#code.slice(position);
    if (!this.isAsync) return script;
    const exported = this.#functions.map((name) => `globalThis.${name} = ${name}; `).join('');
    return `(async () => { ${exported}${script}\n})()`;
  }
}

/**
 * @param {string} code
 * @param {any} program Its syntax tree.
 * @returns {{ script: string, declared: Map<string, Kind>, isAsync: boolean }} An async script
 *   gives a promise of an array with its value, or of undefined.
 */
export function rewrite(code, program) {
  const rewriter = new Rewriter(code, program);
  return { script: rewriter.run(), declared: rewriter.declared, isAsync: rewriter.isAsync };
}
