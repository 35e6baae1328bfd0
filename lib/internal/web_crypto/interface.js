/**
 * Gives a class the shape of a Web IDL interface: enumerable members, and a tag.
 * @param {Function} Class
 */
export function defineInterface({ name, prototype }) {
  for (const member of Object.getOwnPropertyNames(prototype)) {
    if (member !== 'constructor') Object.defineProperty(prototype, member, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}
