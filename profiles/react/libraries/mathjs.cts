// The package's own entry builds every function as it loads. An instance from `create` builds each on first use.
const { all, create } = require("mathjs") as typeof import("mathjs");

export = Object.assign(create(all!), { all, create });
