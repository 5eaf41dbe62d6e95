// Runs one benchmark for run.mjs, and sends back its report.
import { progress } from "./summary.mjs";

const [name, options] = process.argv.splice(2);
const { default: bench } = await import(`../${name}.mjs`);
const report = await bench(JSON.parse(options));
progress();
process.send(report, () => process.exit(0));
