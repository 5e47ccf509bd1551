import { randomBytes } from 'node:crypto';

import { oneOf, text } from './http.js';

export function settingsRoutes(db, signedIn) {
  return {
    'PATCH /api/profile': signedIn(({ body, user }) =>
      Object.assign(user, { name: text(body, 'name', 1, 60), signature: text(body, 'signature', 0, 200) }),
    ),

    'GET /api/api-keys': signedIn(({ user }) => db.apiKeys.filter((key) => key.ownerId === user.id)),

    'POST /api/api-keys': signedIn(({ body, user, response }) => {
      const key = { name: text(body, 'name', 1, 40), id: String(db.nextId++), ownerId: user.id };
      db.apiKeys.push(key);
      response.statusCode = 201;
      return { ...key, secret: randomBytes(16).toString('hex') };
    }),

    'GET /api/announcement': signedIn(() => db.announcement),

    'PUT /api/announcement': signedIn(({ body }) => {
      db.announcement = { message: text(body, 'message', 1, 160), tone: oneOf(body, 'tone', ['info', 'warning']) };
      return db.announcement;
    }, 'admin'),
  };
}
