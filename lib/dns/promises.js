// node:dns/promises

import { promiseLookup, promiseLookupService } from '../internal/dns/lookup.js';
import { addSharedMembers } from '../internal/dns/members.js';
import defer * as resolvers from '../internal/dns/resolver.js';

Object.defineProperty(promiseLookup, 'name', { value: 'lookup' });
Object.defineProperty(promiseLookupService, 'name', { value: 'lookupService' });

export default addSharedMembers(
  { lookup: promiseLookup, lookupService: promiseLookupService },
  () => resolvers.PromiseResolver,
);
