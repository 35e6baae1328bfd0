import defer * as urls from '../url/globals.js';

/**
 * @param {string} text
 * @param {string} [base]
 */
export function parseUrl(text, base = undefined) {
  try {
    return new urls.URL(text, base);
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${text}`, { cause });
  }
}

/** @param {string} href */
export function withoutFragment(href) {
  const mark = href.indexOf('#');
  return mark < 0 ? href : href.slice(0, mark);
}
