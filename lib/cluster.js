import { cluster } from './internal/cluster/object.js';
import defer * as primary from './internal/cluster/primary_side.js';

if (cluster.isPrimary) primary.becomePrimary();

export default cluster;
