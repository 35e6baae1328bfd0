// Make a minified production build with a custom loader and a lazy chunk, then run it.
const { execFileSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');
const webpack = require('webpack');

const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'webpack-'));
const write = (name, text) => fs.writeFileSync(path.join(dir, name), text);
write(
  'index.js',
  `import { sum } from './math'; import data from './data.json'; import words from './words.txt';
console.log(sum(data.values), words.join('+')); import('./lazy').then((m) => console.log(m.default));`,
);
write(
  'math.js',
  "export const sum = (xs) => xs.reduce((a, b) => a + b); export const unused = () => 'DEAD_CODE';",
);
write('lazy.js', "export default 'lazy chunk, mode ' + process.env.NODE_ENV;");
write('data.json', '{"values":[1,2,3,4]}');
write('words.txt', 'alpha beta gamma');
write(
  'words-loader.js',
  "module.exports = (text) => 'export default ' + JSON.stringify(text.split(' '));",
);

const compiler = webpack({
  mode: 'production',
  target: 'node',
  context: dir,
  entry: './index.js',
  devtool: 'source-map',
  output: { path: path.join(dir, 'dist'), chunkFilename: 'lazy.js' },
  module: { rules: [{ test: /\.txt$/, loader: './words-loader.js' }] },
});
compiler.run((error, stats) => {
  if (error) throw error;
  console.log(
    'errors:',
    stats.compilation.errors.map((e) => e.message),
  );
  console.log(fs.readdirSync(path.join(dir, 'dist')).sort().join(' '));
  const main = path.join(dir, 'dist/main.js');
  const code = fs.readFileSync(main, 'utf8');
  console.log(
    'tree shaken:',
    !code.includes('DEAD_CODE'),
    'minified:',
    code.split('\n').length < 4,
  );
  process.stdout.write(execFileSync(process.execPath, [main]));
  compiler.close(() => fs.rmSync(dir, { recursive: true }));
});
