import { createHash, randomUUID, timingSafeEqual } from 'node:crypto';

import { HttpError } from './http.js';

const COOKIE = 'helpdesk_session';
const ATTRIBUTES = 'Path=/; HttpOnly; SameSite=Lax';

const digest = (value) => createHash('sha256').update(String(value)).digest();
const sessionId = (request) => new RegExp(`${COOKIE}=([\\w-]+)`).exec(request.headers.cookie ?? '')?.[1];

function passwordFrom(variable) {
  if (!process.env[variable]) throw new Error(`Set ${variable} to the password that this account should have.`);
  return digest(process.env[variable]);
}

export function createSessions(db) {
  const passwords = {
    admin: passwordFrom('HELPDESK_ADMIN_PASSWORD'),
    member: passwordFrom('HELPDESK_MEMBER_PASSWORD'),
    viewer: passwordFrom('HELPDESK_VIEWER_PASSWORD'),
  };
  const userIds = new Map();
  const userOf = (request) => db.users.find((user) => user.id === userIds.get(sessionId(request)));

  /** Wraps a handler so that it runs only for a signed-in user, who must have `role` if one is given. */
  const signedIn = (handle, role) => (context) => {
    const user = userOf(context.request);
    if (!user) throw new HttpError(401, 'Sign in first');
    if (role && user.role !== role) throw new HttpError(403, `This needs the ${role} role`);
    return handle({ ...context, user });
  };

  const routes = {
    'GET /api/session': ({ request }) => ({ user: userOf(request) ?? null }),

    'POST /api/session': ({ body, response }) => {
      const user = db.users.find((candidate) => candidate.email === body.email);
      if (!user || !timingSafeEqual(passwords[user.id], digest(body.password))) {
        throw new HttpError(401, 'Wrong email or password');
      }
      const id = randomUUID();
      userIds.set(id, user.id);
      response.setHeader('set-cookie', `${COOKIE}=${id}; ${ATTRIBUTES}`);
      return { user };
    },

    'DELETE /api/session': ({ request, response }) => {
      userIds.delete(sessionId(request));
      response.setHeader('set-cookie', `${COOKIE}=; Max-Age=0; ${ATTRIBUTES}`);
    },
  };

  return { signedIn, routes };
}
