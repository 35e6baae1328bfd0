import { isFlagOn } from '../flags.js';
import { process } from '../process/object.js';

/** @type {{ http: any, https: any, proxyEnv: Record<string, any> | undefined }} */
export const globalAgents = {
  http: undefined,
  https: undefined,
  proxyEnv: isFlagOn('--use-env-proxy', process.env.NODE_USE_ENV_PROXY === '1')
    ? process.env
    : undefined,
};

function globalAgentOptions() {
  return { keepAlive: true, scheduling: 'lifo', timeout: 5000, proxyEnv: globalAgents.proxyEnv };
}

/**
 * Gives a module its `globalAgent`, which is made on first use and can be replaced.
 * @param {object} module
 * @param {'http' | 'https'} scheme
 * @param {new (options: object) => unknown} Agent
 */
export function defineGlobalAgent(module, scheme, Agent) {
  Object.defineProperty(module, 'globalAgent', {
    configurable: true,
    enumerable: true,
    get: () => globalAgentOf(scheme, Agent),
    set(agent) {
      globalAgents[scheme] = agent;
    },
  });
}

/** @type {(scheme: 'http' | 'https', Agent: new (options: object) => unknown) => any} */
export function globalAgentOf(scheme, Agent) {
  globalAgents[scheme] ??= new Agent(globalAgentOptions());
  return globalAgents[scheme];
}
