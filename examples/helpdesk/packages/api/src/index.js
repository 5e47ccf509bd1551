import { cardRoutes } from './cards.js';
import { oneOf, router, text } from './http.js';
import { seed } from './seed.js';
import { createSessions } from './sessions.js';
import { settingsRoutes } from './settings.js';
import { ticketRoutes } from './tickets.js';

export { createConsoleApi } from './replies.js';

const testDataRoutes = (db) => ({
  'POST /api/test-data/reset': () => {
    Object.assign(db, seed());
  },
});

/** The ticket desk's API. Everything but signing in needs a session. */
export function createDeskApi() {
  const db = seed();
  const { signedIn, routes } = createSessions(db);
  return router({ ...routes, ...ticketRoutes(db, signedIn), ...settingsRoutes(db, signedIn), ...testDataRoutes(db) });
}

/** The help centre's API, open to every visitor. */
export function createSiteApi() {
  const db = seed();
  return router({
    'GET /api/suggestions': () => db.suggestions,

    'POST /api/suggestions': ({ body, response }) => {
      const suggestion = {
        topic: text(body, 'topic', 3, 100),
        category: oneOf(body, 'category', ['accounts', 'devices', 'network']),
        id: String(db.nextId++),
      };
      db.suggestions.unshift(suggestion);
      response.statusCode = 201;
      return suggestion;
    },

    ...testDataRoutes(db),
  });
}

/** The team's board, open to every visitor. */
export function createBoardApi() {
  const db = seed();
  return router({ ...cardRoutes(db), ...testDataRoutes(db) });
}
