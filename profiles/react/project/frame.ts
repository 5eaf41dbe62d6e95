// What this library is given by the frame, and by the profile's other parts.
import type { Kernel } from "../../../bridge/protocol/guest.js";
import type { Seams } from "../runtime/seams.js";
import type { ProjectStyling } from "../tailwind/index.js";

export const kernel = require("vivarium/kernel") as Kernel;
export const seams = require("vivarium/seams") as Seams;
/** Puts a project's styling in the place of the profile's, or with undefined brings that back. */
export const replaceStyling = require("vivarium/styling") as (styling: ProjectStyling | undefined) => void;
