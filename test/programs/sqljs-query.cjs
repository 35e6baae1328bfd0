// SQLite compiled to WebAssembly: load rows, query them, call back into JavaScript, save and reopen.
const fs = require('fs');
const os = require('os');
const path = require('path');
const initSqlJs = require('sql.js');

initSqlJs().then(({ Database }) => {
  const db = new Database();
  db.run(
    'CREATE TABLE orders (id INTEGER PRIMARY KEY, customer TEXT NOT NULL, cents INTEGER, receipt BLOB); BEGIN',
  );
  const insert = db.prepare('INSERT INTO orders VALUES (?, ?, ?, ?)');
  const names = ['Ada', 'Björn', 'Chloé', '大輔'];
  for (let i = 1; i <= 30_000; i++)
    insert.run([i, names[i % 4], (i * 7919) % 5003, new Uint8Array(600).fill(i)]);
  insert.free();
  db.run('COMMIT; CREATE INDEX by_customer ON orders (customer)');

  db.create_function('shout', (name) => `${name.toUpperCase()}!`);
  const [report] =
    db.exec(`SELECT shout(customer), count(*), sum(cents), rank() OVER (ORDER BY sum(cents) DESC)
    FROM orders GROUP BY customer ORDER BY customer`);
  console.log(report.values);
  try {
    db.run('INSERT INTO orders (id) VALUES (0)');
  } catch (error) {
    console.log(error.message);
  }

  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'sqljs-'));
  fs.writeFileSync(path.join(dir, 'shop.db'), db.export());
  const reopened = new Database(fs.readFileSync(path.join(dir, 'shop.db')));
  console.log(
    reopened.exec('SELECT id, customer, substr(receipt, 1, 3) FROM orders WHERE id = 257')[0]
      .values[0],
  );
  console.log(reopened.exec('PRAGMA integrity_check')[0].values[0][0]);
  fs.rmSync(dir, { recursive: true });
});
