// The constants of several modules in one, which old packages still load.

import crypto from './crypto.js';
import fs from './fs.js';
import { dlopen, errno, priority, signals } from './internal/os/constants.js';

export default Object.freeze({
  ...dlopen,
  ...errno,
  ...priority,
  ...signals,
  ...fs.constants,
  ...crypto.constants,
});
