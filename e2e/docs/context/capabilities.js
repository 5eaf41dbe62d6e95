// Stand-ins for the free names of docs/capabilities.md.
export const db = { list: () => [{ id: 1 }, { id: 2 }], cancel: (id) => id };
export const askPerson = () => "approve";
