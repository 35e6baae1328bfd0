import inspector from '../inspector.js';

class Session extends inspector.Session {
  /** @type {(method: string, params?: object) => Promise<object | undefined>} */
  post(method, params) {
    return new Promise((resolve, reject) => {
      super.post(method, params, (error, result) => (error ? reject(error) : resolve(result)));
    });
  }
}

export default { ...inspector, Session };
