// Every type of record, from a real DNS server on loopback.

import assert from 'node:assert/strict';
import dns from 'node:dns';
import { after, before, describe, test } from 'node:test';
import { promisify } from 'node:util';
import { makeFolder, startCommand, unlessInstalled } from '../support/program.js';
import { startResponder } from './responder.js';

/** Too much for one datagram. */
const LONG_TEXT = ['a', 'b', 'c'].map((letter) => letter.repeat(250));

const SETTINGS = `
  no-resolv
  no-hosts
  bind-interfaces
  listen-address=127.0.0.1
  log-facility=-
  local=/test/
  local-ttl=60
  host-record=host.test,192.0.2.1,2001:db8::1
  host-record=xn--bcher-kva.test,192.0.2.2
  cname=alias.test,host.test,30
  mx-host=mail.test,host.test,10
  txt-record=text.test,"one","two"
  txt-record=long.test,${LONG_TEXT}
  srv-host=_sip._tcp.test,host.test,5060,1,2
  naptr-record=naptr.test,1,2,s,SIP+D2U,,host.test
  caa-record=caa.test,0,issue,ca.test
  dns-rr=tlsa.test,52,030101abcd
  dns-rr=zone.test,2,026e73047465737400
  dns-rr=zone.test,6,026e7304746573740004726f6f740474657374000000000100000002000000030000000400000005
`.replace(/^ +/gm, '');

/** Another program may take the port between its choice and its use. */
async function startDnsmasq() {
  const cwd = makeFolder({ settings: SETTINGS });
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  for (let triesLeft = 5; ; triesLeft--) {
    const placeholder = await startResponder();
    await placeholder[Symbol.asyncDispose]();
    const server = startCommand(
      'dnsmasq',
      ['--no-daemon', '--conf-file=settings', `--port=${placeholder.port}`],
      { cwd, env },
    );
    try {
      await server.printed('started');
      return { ...server, address: `127.0.0.1:${placeholder.port}` };
    } catch (error) {
      if (triesLeft === 0) throw error;
    }
  }
}

describe('with dnsmasq', { skip: unlessInstalled('dnsmasq', 'dnsmasq-base') }, () => {
  let server;
  before(async () => {
    server = await startDnsmasq();
    dns.setServers([server.address]);
  });
  after(() => server.child.kill());

  for (const [type, name, expected] of [
    ['A', 'host.test', ['192.0.2.1']],
    ['A', 'bücher.test', ['192.0.2.2']],
    ['AAAA', 'host.test', ['2001:db8::1']],
    ['CNAME', 'alias.test', ['host.test']],
    ['MX', 'mail.test', [{ exchange: 'host.test', priority: 10, type: 'MX' }]],
    ['TXT', 'text.test', [['one', 'two']]],
    ['TXT', 'long.test', [LONG_TEXT]],
    [
      'SRV',
      '_sip._tcp.test',
      [{ name: 'host.test', port: 5060, priority: 1, weight: 2, type: 'SRV' }],
    ],
    [
      'NAPTR',
      'naptr.test',
      [
        {
          flags: 's',
          service: 'SIP+D2U',
          regexp: '',
          replacement: 'host.test',
          order: 1,
          preference: 2,
        },
      ],
    ],
    ['CAA', 'caa.test', [{ critical: 0, issue: 'ca.test', type: 'CAA' }]],
    [
      'TLSA',
      'tlsa.test',
      [{ certUsage: 3, selector: 1, match: 1, data: Uint8Array.of(0xab, 0xcd).buffer }],
    ],
    ['NS', 'zone.test', ['ns.test']],
    [
      'SOA',
      'zone.test',
      {
        nsname: 'ns.test',
        hostmaster: 'root.test',
        serial: 1,
        refresh: 2,
        retry: 3,
        expire: 4,
        minttl: 5,
      },
    ],
    ['PTR', '1.2.0.192.in-addr.arpa', ['host.test']],
    ['ANY', 'text.test', [{ entries: ['one', 'two'], type: 'TXT' }]],
  ]) {
    test(`the ${type} record of ${name} comes to a promise and to a callback`, async () => {
      assert.deepEqual(await dns.promises.resolve(name, type), expected);
      assert.deepEqual(await promisify(dns.resolve)(name, type), expected);
    });
  }

  test('an address lasts no longer than its alias', async () => {
    assert.deepEqual(await dns.promises.resolve4('alias.test', { ttl: true }), [
      { address: '192.0.2.1', ttl: 30 },
    ]);
  });

  test('reverse finds the name of an address', async () => {
    assert.deepEqual(await dns.promises.reverse('2001:db8::1'), ['host.test']);
  });

  test('a missing name and a missing type are told apart', async () => {
    await assert.rejects(dns.promises.resolve4('no.test'), {
      code: 'ENOTFOUND',
      syscall: 'queryA',
      hostname: 'no.test',
    });
    await assert.rejects(dns.promises.resolveMx('host.test'), { code: 'ENODATA' });
  });
});
