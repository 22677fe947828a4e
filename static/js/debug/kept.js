// Breakpoints and watches are a person's own, so the browser keeps them, by project.

/**
 * @template T
 * @param {string} project
 * @param {string} name
 * @returns {{read: () => T[], write: (list: T[]) => void}}
 */
export function keptList(project, name) {
  const key = `tickloom:${name}:${project}`;
  return {
    read: () => JSON.parse(localStorage.getItem(key) ?? "[]"),
    write: (list) => (list.length ? localStorage.setItem(key, JSON.stringify(list)) : localStorage.removeItem(key)),
  };
}
