import { CapabilityRegistry, mountSandbox } from "vivarium-oxc";
import { loadHtmlProfile } from "vivarium-oxc/profiles/html";
import { loadReactProfile } from "vivarium-oxc/profiles/react";
import { offerPage, runJob } from "./job.js";

runJob({ mountSandbox, CapabilityRegistry, loadReactProfile });
offerPage(mountSandbox, loadHtmlProfile);
