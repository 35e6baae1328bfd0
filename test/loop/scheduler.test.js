import assert from 'node:assert/strict';
import { test } from 'node:test';

function recorder() {
  const order = [];
  const post = (name, options) => scheduler.postTask(() => order.push(name), options);
  return { order, post };
}

test('tasks run by priority, and by age within one', async () => {
  const { order, post } = recorder();
  await Promise.all([
    post('background', { priority: 'background' }),
    post('first'),
    post('urgent', { priority: 'user-blocking' }),
    post('second', { priority: 'user-visible' }),
  ]);
  assert.deepEqual(order, ['urgent', 'first', 'second', 'background']);
});

test('a change of priority moves queued tasks, which keep their age', async () => {
  const { order, post } = recorder();
  const controller = new TaskController({ priority: 'background' });
  const { signal } = controller;
  const tasks = [
    post('a'),
    post('moved', { signal }),
    post('fixed', { signal, priority: 'background' }),
    post('b'),
  ];
  signal.onprioritychange = (event) => order.push(`was ${event.previousPriority}`);
  controller.setPriority('user-visible');
  await Promise.all(tasks);
  assert.deepEqual(order, ['was background', 'a', 'moved', 'b', 'fixed']);
});

test('an aborted task never runs, and rejects with the reason', async () => {
  const controller = new TaskController();
  const tasks = [0, 1e9].map((delay) =>
    scheduler.postTask(assert.fail, { signal: controller.signal, delay }),
  );
  controller.abort('enough');
  for (const task of tasks) await assert.rejects(task, (reason) => reason === 'enough');
});

test('yield lets urgent tasks in, and goes on before tasks of its own priority', async () => {
  const { order, post } = recorder();
  let others;
  const work = async () => {
    await null;
    others = [post('alike', { priority: 'background' }), post('urgent')];
    await scheduler.yield();
    order.push('continued');
  };
  await scheduler.postTask(work, { priority: 'background' });
  await Promise.all(others);
  assert.deepEqual(order, ['urgent', 'continued', 'alike']);
});

test('a task settles with what its callback returns or throws', async () => {
  assert.equal(await scheduler.postTask(() => 42), 42);
  await assert.rejects(
    scheduler.postTask(() => JSON.parse('{')),
    SyntaxError,
  );
  await assert.rejects(
    scheduler.postTask(() => {}, { priority: 'soon' }),
    TypeError,
  );
});
