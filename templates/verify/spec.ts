// What the generated Playwright spec runs in the page: the verifier's own helpers.

export { errorIn } from "../runtime/requests.js";
export { finish, inspect, perform, readShown, whyUnavailable } from "./controls.js";
export { loginSigns, loginStep } from "./login.js";
export { restoreOrigin, saveOrigin } from "./origin.js";
export { overview, quiet } from "./page.js";
export { countRemovers, removeEntry } from "./remove.js";
export { turnPage } from "./travel.js";
export { view } from "./view.js";
