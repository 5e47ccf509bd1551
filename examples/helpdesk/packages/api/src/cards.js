import { findById, oneOf, text } from './http.js';

export const cardRoutes = (db) => ({
  'GET /api/cards': ({ query }) => {
    const words = (query.get('q') ?? '').toLowerCase();
    return db.cards.filter((card) => card.title.toLowerCase().includes(words));
  },

  'POST /api/cards': ({ body, response }) => {
    const card = {
      title: text(body, 'title', 3, 80),
      size: oneOf(body, 'size', ['small', 'large']),
      id: String(db.nextId++),
      started: false,
    };
    db.cards.unshift(card);
    response.statusCode = 201;
    return card;
  },

  'POST /api/cards/:id/start': ({ params }) => Object.assign(findById(db.cards, params.id, 'card'), { started: true }),

  'DELETE /api/cards/:id': ({ params }) => {
    db.cards.splice(db.cards.indexOf(findById(db.cards, params.id, 'card')), 1);
  },
});
