'use strict';
const vm = require('node:vm');
const { repeat } = require('../harness.cjs');

module.exports = {
  'vm/new-context': () => () => repeat(300, (x) => vm.runInNewContext('x + 1', { x })),
  'vm/run': () => {
    const context = vm.createContext({ count: 0 });
    const script = new vm.Script('++count');
    return () => repeat(200_000, () => script.runInContext(context));
  },
  'vm/compile': () => () => repeat(20_000, (i) => vm.runInThisContext(`${i} % 7`)),
  'vm/timeout': () => {
    const script = new vm.Script('1');
    return () => repeat(5000, () => script.runInThisContext({ timeout: 1000 }));
  },
  'vm/globals': () => {
    const context = vm.createContext({ step: 2 });
    const code = 'let sum = 0; for (let i = 0; i < 1e6; i++) sum += Math.min(i, step); sum';
    return () => vm.runInContext(code, context);
  },
};
