// Stand-ins for the free names of docs/replies.md. The model's first edit does not fit, and it mends that when told.
const edit = (old) => `Sure.\n<<<<<<< SEARCH\n${old}\n=======\n<h1>Open orders</h1>\n>>>>>>> REPLACE\n`;

export async function* ask(system, messages) {
  if (!system.includes("<<<<<<< SEARCH")) throw new Error("The prompt teaches no form of edit.");
  const first = "export default () => <main><h1>Orders</h1><p>None yet</p></main>;";
  const isTold = messages.at(-1).includes("reply-not-found");
  yield* (messages.length === 1 ? first : edit(isTold ? "<h1>Orders</h1>" : "<h2>Orders</h2>")).match(/[^]{1,20}/g);
}
