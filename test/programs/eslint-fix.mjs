// Lint a project through its flat config with a local rule, then fix what can be fixed.
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { ESLint } from 'eslint';

const cwd = await fs.mkdtemp(path.join(os.tmpdir(), 'eslint-'));
await fs.mkdir(path.join(cwd, 'src'));
const write = (name, text) => fs.writeFile(path.join(cwd, name), text);
await write(
  'eslint.config.mjs',
  `const noSync = {
  create: (context) => ({ 'CallExpression[callee.property.name=/Sync$/]': (node) => context.report({ node, message: 'Blocking call.' }) }),
};
export default [{ ignores: ['src/vendor.js'] }, {
  plugins: { local: { rules: { 'no-sync': noSync } } },
  rules: { 'no-var': 2, 'prefer-const': 2, eqeqeq: 1, 'no-unused-vars': 2, 'object-shorthand': 2, 'local/no-sync': 1 },
}];`,
);
await write(
  'src/a.js',
  "import fs from 'fs';\nvar text = fs.readFileSync('x');\nlet unused = 1;\nexport default { text: text, empty: text == '' };\n",
);
await write('src/b.js', 'export function (\n');
await write('src/vendor.js', 'var ignored;\n');

for (const fix of [false, true]) {
  const results = await new ESLint({ cwd, fix, cache: !fix }).lintFiles(['src']);
  console.log(`fix: ${fix}`);
  for (const { filePath, messages } of results.sort((a, b) =>
    a.filePath.localeCompare(b.filePath),
  )) {
    for (const m of messages)
      console.log(
        `  ${path.relative(cwd, filePath)}:${m.line}:${m.column} ${m.ruleId} ${m.message}`,
      );
  }
  await ESLint.outputFixes(results);
}
console.log(await fs.readFile(path.join(cwd, 'src/a.js'), 'utf8'));
await fs.rm(cwd, { recursive: true });
