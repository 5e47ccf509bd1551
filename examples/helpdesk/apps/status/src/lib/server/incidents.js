const seed = () => [
  { id: '1', title: 'Email is delayed', service: 'email', affected: 12 },
  { id: '2', title: 'VPN drops every hour', service: 'network', affected: 3 },
];

let rows = seed();
let nextId = 3;

/** The incidents, kept in memory. */
export const incidents = {
  /** @param {string} words */
  search: (words) => rows.filter((row) => row.title.toLowerCase().includes(words.toLowerCase())),

  /** @param {{ title: string, service: string }} incident */
  create(incident) {
    rows.unshift({ ...incident, id: String(nextId++), affected: 1 });
  },

  /** @param {unknown} id */
  addAffected(id) {
    const row = rows.find((other) => other.id === id);
    if (row) row.affected += 1;
    return Boolean(row);
  },

  /** @param {unknown} id */
  delete(id) {
    rows = rows.filter((row) => row.id !== id);
  },

  reset() {
    rows = seed();
  },
};
