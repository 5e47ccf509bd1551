// The site's own actions, as approved at the gate.

import { exposeTools, type ToolDefinition } from "../../runtime/webmcpify.js";
import type { Pack } from "../pack.js";

/** `toolsweep bridge` writes this above the bundle. */
declare const SETTINGS: { tools: ToolDefinition[] };

// The app may run a copy of the runtime too, for the tools in its source. Neither stops the other.
const start: Pack = () => exposeTools(SETTINGS.tools, "webmcpify-bridge-stop");
export default start;
