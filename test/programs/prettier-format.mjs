// Format files in five languages, with options found in a JavaScript config file.
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import * as prettier from 'prettier';

const dir = await fs.mkdtemp(path.join(os.tmpdir(), 'prettier-'));
await fs.writeFile(
  path.join(dir, 'prettier.config.mjs'),
  'export default { singleQuote: true, printWidth: 50 };',
);
await fs.writeFile(path.join(dir, '.editorconfig'), 'root = true\n[*.css]\nindent_size = 4\n');
const sources = {
  'app.jsx':
    'export const App=({items})=><ul className="list">{items.filter(Boolean).map(i=><li key={i.id}>{i.name+"!"}</li>)}</ul>',
  'types.ts':
    'type Result<T,E=Error>={ok:true,value:T}|{ok:false,error:E};abstract class A<T>{private x?:T}',
  'style.css': '@media(min-width:640px){.a>.b,.c{color:#FFF;margin:0 0 0 .5EM}}',
  'notes.md': 'Title\n===\n* one\n* two\n\n|name|値|\n|-|-:|\n|日本語|1|\n',
  'ci.yaml': 'jobs:\n      test: {runs-on: "linux",steps: [build,   test]}\n',
};
for (const [name, source] of Object.entries(sources)) {
  const filepath = path.join(dir, name);
  const options = { ...(await prettier.resolveConfig(filepath, { editorconfig: true })), filepath };
  const formatted = await prettier.format(source, options);
  console.log(`--- ${name} (stable: ${await prettier.check(formatted, options)})\n${formatted}`);
}
await prettier
  .format('const = 1', { parser: 'babel' })
  .catch((e) => console.log(e.name, e.loc.start.line, e.loc.start.column));
await fs.rm(dir, { recursive: true });
