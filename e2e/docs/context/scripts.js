// Stand-ins for the free names of docs/scripts.md.
export const db = { list: () => [{ id: 1 }, { id: 2 }, { id: 3 }], cancel: (id) => id };
