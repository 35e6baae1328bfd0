// Prefix CSS for old browsers, run a custom plugin, and follow the source map back.
const autoprefixer = require('autoprefixer');
const postcss = require('postcss');

const pxToRem = {
  postcssPlugin: 'px-to-rem',
  Declaration(decl) {
    decl.value = decl.value.replace(/(\d+)px/g, (_, px) => `${px / 16}rem`);
  },
};
const css = `.card {
  display: flex;
  user-select: none;
  padding: 8px 24px;
}
::placeholder { color: gray }
@keyframes spin { to { transform: rotate(1turn) } }
`;

async function main() {
  const prefixer = autoprefixer({ overrideBrowserslist: ['ie 10', 'safari 8', 'firefox 30'] });
  const result = await postcss([pxToRem, prefixer]).process(css, {
    from: 'in.css',
    to: 'out.css',
    map: { inline: true },
  });
  console.log(result.css.replace(/\/\*# sourceMappingURL.*/s, '').trim());
  postcss.parse(result.css, { from: 'out.css' }).walkDecls('padding', (decl) => {
    const { line, column } = decl.source.start;
    console.log(
      `padding on line ${line} came from line ${decl.source.input.origin(line, column).line}`,
    );
  });
  await postcss([prefixer])
    .process('a { color: red', { from: undefined })
    .catch((e) => console.log(e.name, e.reason, e.line));
}
main();
