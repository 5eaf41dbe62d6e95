const Papa = require("papaparse") as object;

// The frame runs no workers, so `worker: true` parses in place.
export = Object.assign(Papa, { WORKERS_SUPPORTED: false });
