// What the verifier runs in the page. It lives in an isolated world, where the app's scripts
// cannot reach it, and worker/verify/probe.h is its other half.

export { errorIn } from "../runtime/requests.js";
export { finish, inspect, perform, readShown, whyUnavailable } from "./controls.js";
export { dismiss, openerNames, pressOpener, pressRow, scan } from "./crawl.js";
export { describeLogin, formSignature, loginSigns, loginStep } from "./login.js";
export { restoreOrigin, saveOrigin } from "./origin.js";
export { followClock, overview, quiet, whyNoTools } from "./page.js";
export { countRemovers, removeEntry } from "./remove.js";
export { pagePattern } from "./repair/anchors.js";
export { stoppedPress } from "./repair/guard.js";
export { inspectGuarded, stageAction, takeLastStep } from "./repair/search.js";
export { surveyControl, surveyWay } from "./repair/search.js";
export { restoreStorage, saveStorage, storedText } from "./storage.js";
export { leaveRoute, returnToRoute, turnPage } from "./travel.js";
export { countTwins, noteRestless, view, viewRows } from "./view.js";
