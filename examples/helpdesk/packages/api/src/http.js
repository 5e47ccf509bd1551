const MAX_BODY_BYTES = 64 * 1024;

export class HttpError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Returns the trimmed text of a body field, or refuses the request. */
export function text(body, field, min, max) {
  const value = body[field] ?? '';
  if (typeof value !== 'string' || value.trim().length < min || value.length > max) {
    throw new HttpError(422, `${field} must be ${min} to ${max} characters long`);
  }
  return value.trim();
}

export function oneOf(body, field, choices) {
  if (!choices.includes(body[field])) throw new HttpError(422, `${field} must be one of ${choices.join(', ')}`);
  return body[field];
}

export function findById(records, id, noun) {
  const record = records.find((candidate) => candidate.id === id);
  if (!record) throw new HttpError(404, `No such ${noun}`);
  return record;
}

async function readBody(request) {
  if (request.method === 'GET' || request.method === 'DELETE') return {};
  // Other sites cannot send this content type without a preflight, which we never answer.
  if (!request.headers['content-type']?.startsWith('application/json')) throw new HttpError(415, 'Send JSON');
  let source = '';
  for await (const chunk of request.setEncoding('utf8')) {
    source += chunk;
    if (source.length > MAX_BODY_BYTES) throw new HttpError(413, 'The request is too large');
  }
  try {
    return JSON.parse(source) ?? {};
  } catch {
    throw new HttpError(400, 'The body is not valid JSON');
  }
}

/** Turns a table of `'METHOD /path/:param': handler` into a node:http middleware. */
export function router(table) {
  const routes = Object.entries(table).map(([key, handle]) => ({
    pattern: new RegExp(`^${key.replace(/:(\w+)/g, '(?<$1>[^/]+)')}$`),
    handle,
  }));

  async function dispatch(request, response) {
    const url = new URL(request.url, 'http://127.0.0.1');
    for (const { pattern, handle } of routes) {
      const match = pattern.exec(`${request.method} ${url.pathname}`);
      if (!match) continue;
      return handle({ request, response, params: match.groups, query: url.searchParams, body: await readBody(request) });
    }
    throw new HttpError(404, 'No such endpoint');
  }

  return async (request, response, next) => {
    if (!request.url.startsWith('/api/')) return next();
    let payload;
    try {
      payload = await dispatch(request, response);
      if (payload === undefined) response.statusCode = 204;
    } catch (error) {
      if (!(error instanceof HttpError)) console.error(error);
      response.statusCode = error.status ?? 500;
      payload = { message: error.status ? error.message : 'Something went wrong' };
    }
    response.setHeader('content-type', 'application/json');
    response.setHeader('cache-control', 'no-store');
    response.end(JSON.stringify(payload));
  };
}
