// node:dns

import defer * as promises from './dns/promises.js';
import { ADDRCONFIG, ALL, lookup, lookupService, V4MAPPED } from './internal/dns/lookup.js';
import { addSharedMembers } from './internal/dns/members.js';
import defer * as resolvers from './internal/dns/resolver.js';
import { defineLazyProperty } from './internal/lazy_property.js';

const dns = addSharedMembers(
  { lookup, lookupService, ADDRCONFIG, ALL, V4MAPPED },
  () => resolvers.Resolver,
);
defineLazyProperty(dns, 'promises', () => promises.default);

export default dns;
