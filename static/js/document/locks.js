// The locks by which a browser's tabs share their stored edits.
//
// A page on plain HTTP beyond localhost has none, so there every lock counts as free. A new tab may then send a
// living one's batches too, which the server knows by their ids and applies once.

/**
 * Calls `use` while holding a lock, or with false if `ifAvailable` is set and another tab has it.
 * @template T
 * @param {string} name
 * @param {LockOptions} options
 * @param {(held: boolean) => T | Promise<T>} use
 * @returns {Promise<T>}
 */
export async function withLock(name, options, use) {
  return isSecureContext ? navigator.locks.request(name, options, (lock) => use(lock !== null)) : use(true);
}
