import { findById, HttpError, oneOf, text } from './http.js';

const PRIORITIES = ['low', 'normal', 'high'];

function requireOwner(user, ownerId) {
  if (user.role !== 'admin' && user.id !== ownerId) throw new HttpError(403, 'Only its author or an admin can do that');
}

function requireWriter(user) {
  if (user.role === 'viewer') throw new HttpError(403, 'Viewers cannot change tickets');
}

export function ticketRoutes(db, signedIn) {
  const nameOf = (userId) => findById(db.users, userId, 'user').name;
  const ticketOf = (params) => findById(db.tickets, params.id, 'ticket');
  const present = ({ starredBy, ...ticket }, user) => ({
    ...ticket,
    requester: nameOf(ticket.requesterId),
    starred: starredBy.includes(user.id),
  });

  return {
    'GET /api/tickets': signedIn(({ query, user }) => {
      const words = (query.get('q') ?? '').toLowerCase();
      const status = query.get('status') ?? 'all';
      return db.tickets
        .filter((ticket) => status === 'all' || ticket.status === status)
        .filter((ticket) => `${ticket.subject} ${ticket.description}`.toLowerCase().includes(words))
        .map((ticket) => present(ticket, user));
    }),

    'POST /api/tickets': signedIn(({ body, user, response }) => {
      requireWriter(user);
      const ticket = {
        subject: text(body, 'subject', 3, 120),
        description: text(body, 'description', 0, 2000),
        priority: oneOf(body, 'priority', PRIORITIES),
        blocking: body.blocking === true,
        id: String(db.nextId++),
        status: 'open',
        requesterId: user.id,
        starredBy: [],
      };
      db.tickets.unshift(ticket);
      response.statusCode = 201;
      return present(ticket, user);
    }),

    'GET /api/tickets/:id': signedIn(({ params, user }) => present(ticketOf(params), user)),

    'POST /api/tickets/:id/close': signedIn(({ params, user }) => {
      requireWriter(user);
      ticketOf(params).status = 'closed';
    }),

    'PUT /api/tickets/:id/star': signedIn(({ params, body, user }) => {
      const ticket = ticketOf(params);
      ticket.starredBy = ticket.starredBy.filter((id) => id !== user.id);
      if (oneOf(body, 'starred', [true, false])) ticket.starredBy.push(user.id);
    }),

    'DELETE /api/tickets/:id': signedIn(({ params, user }) => {
      requireOwner(user, ticketOf(params).requesterId);
      db.tickets = db.tickets.filter((ticket) => ticket.id !== params.id);
      db.comments = db.comments.filter((comment) => comment.ticketId !== params.id);
    }),

    'GET /api/tickets/:id/comments': signedIn(({ params }) =>
      db.comments
        .filter((comment) => comment.ticketId === params.id)
        .map((comment) => ({ ...comment, author: nameOf(comment.authorId) })),
    ),

    'POST /api/tickets/:id/comments': signedIn(({ params, body, user, response }) => {
      requireWriter(user);
      const comment = {
        ticketId: ticketOf(params).id,
        body: text(body, 'body', 1, 1000),
        id: String(db.nextId++),
        authorId: user.id,
      };
      db.comments.push(comment);
      response.statusCode = 201;
      return { ...comment, author: user.name };
    }),

    'DELETE /api/comments/:id': signedIn(({ params, user }) => {
      requireOwner(user, findById(db.comments, params.id, 'comment').authorId);
      db.comments = db.comments.filter((comment) => comment.id !== params.id);
    }),
  };
}
