import { createSecureContext, SecureContext } from './internal/tls/secure_context.js';

export default { SecureContext, createSecureContext };
