// Once per role, by the API, which is the quickest way that Playwright's guide gives.
import { request } from "@playwright/test";

import { ROLES } from "../sections.js";

export const stateOf = (role) => `${process.env.BENCH_FOLDER}/${role}.json`;

export default async function signIn() {
  for (const role of ROLES) {
    const api = await request.newContext({ baseURL: process.env.BENCH_URL });
    const data = { email: `${role}@example.test`, password: process.env.BENCH_PASSWORD };
    await api.post("/api/session", { data, failOnStatusCode: true });
    await api.storageState({ path: stateOf(role) });
    await api.dispose();
  }
}
