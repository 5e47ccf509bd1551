import { findById, oneOf, router, text } from './http.js';

const seedReplies = () => [
  { id: '12', title: 'Restart the router', body: 'Unplug it for ten seconds.', tone: 'friendly', pinned: false },
  { id: '11', title: 'Ticket closed', body: 'Reply to open it again.', tone: 'formal', pinned: false },
];

/** The agents' console: canned replies. */
export function createConsoleApi() {
  let replies = seedReplies();
  let nextId = 20;
  return router({
    'GET /api/replies': ({ query }) => {
      const words = (query.get('q') ?? '').toLowerCase();
      return replies.filter((reply) => reply.title.toLowerCase().includes(words));
    },

    'POST /api/replies': ({ body, response }) => {
      const reply = {
        title: text(body, 'title', 3, 60),
        body: text(body, 'body', 1, 500),
        tone: oneOf(body, 'tone', ['friendly', 'formal']),
        id: String(nextId++),
        pinned: false,
      };
      replies.unshift(reply);
      response.statusCode = 201;
      return reply;
    },

    'PUT /api/replies/:id/pin': ({ params, body }) => {
      findById(replies, params.id, 'reply').pinned = oneOf(body, 'pinned', [true, false]);
    },

    'DELETE /api/replies/:id': ({ params }) => {
      replies = replies.filter((reply) => reply.id !== params.id);
    },

    'POST /api/test-data/reset': () => {
      replies = seedReplies();
    },
  });
}
