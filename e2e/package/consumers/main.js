import { CapabilityRegistry, mountSandbox } from "vivarium-oxc";
import { loadReactProfile } from "vivarium-oxc/profiles/react";
import { runJob } from "./job.js";

runJob({ mountSandbox, CapabilityRegistry, loadReactProfile });
