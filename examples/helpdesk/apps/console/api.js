// The dev server's proxy configuration. It starts the API that it forwards to.
import { once } from 'node:events';
import { createServer } from 'node:http';

import { createConsoleApi } from '@helpdesk/api';

const api = createConsoleApi();
const server = createServer((request, response) => api(request, response, () => response.writeHead(404).end()));
await once(server.listen(0, '127.0.0.1').unref(), 'listening');

export default { '/api/**': { target: `http://127.0.0.1:${server.address().port}` } };
