// Tells a save of this game, in any version, from one of another game. Nothing here touches the page.

/** @typedef {{graphs: {profile: string, nodes?: {id: string, type: string, values?: {name?: string}}[]}[]}} Project */

/**
 * The two marks by which each node of a world is known again: its id, and its name if it has one.
 * @param {Project} project
 */
function marksOf({ graphs }) {
  const nodes = graphs.flatMap(({ profile, nodes = [] }) => (profile === "world" ? nodes : []));
  return nodes.map(({ id, type, values }) => [`${type} ${id}`, `${type}=${values?.name ?? id}`]);
}

/**
 * Makes a test of whether a save's project and this one share at least half of the smaller's worlds.
 * It gives undefined for a save that cannot be read.
 * @param {string} project
 * @returns {(save: string) => boolean | undefined}
 */
export function kinTo(project) {
  const own = marksOf(JSON.parse(project));
  const known = new Set(own.flat());
  return (save) => {
    try {
      const other = marksOf(JSON.parse(save).project);
      const shared = other.filter((marks) => marks.some((mark) => known.has(mark)));
      return 2 * shared.length >= Math.min(own.length, other.length);
    } catch {
      return undefined;
    }
  };
}
