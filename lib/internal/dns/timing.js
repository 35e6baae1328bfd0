/**
 * `start` is set while a PerformanceObserver wants "dns" entries. It begins one, and returns the
 * function that ends it.
 * @type {{ start?: (name: string) => (detail: object) => void }}
 */
export const dnsTiming = {};
