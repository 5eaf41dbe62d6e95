// What workers.ts and the starter in the worker agree on.

/** The event that a module fires as its first statement. */
export const STARTED = "vivarium:started";
/** How the message begins when it never got that far. */
export const NOT_STARTED = "A worker could not start: ";
