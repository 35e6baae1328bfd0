// Type-check a small project against the standard library, emit it, and run the result.
const fs = require('fs');
const os = require('os');
const path = require('path');
const ts = require('typescript');

const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'typescript-'));
const write = (name, text) => fs.writeFileSync(path.join(dir, name), text);
write(
  'tsconfig.json',
  JSON.stringify({
    compilerOptions: {
      strict: true,
      target: 'es2022',
      module: 'commonjs',
      lib: ['es2022'],
      types: [],
      declaration: true,
      outDir: 'out',
    },
  }),
);
write(
  'shapes.ts',
  `export enum Kind { Circle, Square }
export type Shape = { kind: Kind.Circle; r: number } | { kind: Kind.Square; side: number };
export const area = (s: Shape) => s.kind === Kind.Circle ? Math.PI * s.r ** 2 : s.side ** 2;`,
);
write(
  'main.ts',
  `import { area, Kind, Shape } from './shapes';
const shapes: Shape[] = [{ kind: Kind.Circle, r: 2 }, { kind: Kind.Square, side: 3 }];
export const areas = new Map(shapes.map((s) => [Kind[s.kind], area(s).toFixed(2)]));`,
);
write(
  'broken.ts',
  `export const n: number = 'one';
export const first = (xs?: string[]) => xs.lenght;`,
);

const { config } = ts.readConfigFile(path.join(dir, 'tsconfig.json'), ts.sys.readFile);
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, dir);
const program = ts.createProgram(fileNames, options);
for (const d of ts.getPreEmitDiagnostics(program)) {
  const { line } = d.file.getLineAndCharacterOfPosition(d.start);
  console.log(
    `${path.basename(d.file.fileName)}:${line + 1} TS${d.code} ${ts.flattenDiagnosticMessageText(d.messageText, ' ')}`,
  );
}
program.emit();
console.log(fs.readdirSync(path.join(dir, 'out')).sort().join(' '));
console.log(fs.readFileSync(path.join(dir, 'out/shapes.d.ts'), 'utf8'));
console.log(JSON.stringify([...require(path.join(dir, 'out/main')).areas]));
fs.rmSync(dir, { recursive: true });
