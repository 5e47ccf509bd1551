import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';

import { createSiteApi } from '@helpdesk/api';
import sirv from 'sirv';

const port = Number(process.env.PORT ?? 4100);
const api = createSiteApi();
const files = sirv(fileURLToPath(new URL('./public', import.meta.url)), { dev: true });

createServer((request, response) => api(request, response, () => files(request, response))).listen(
  port,
  '127.0.0.1',
  () => console.log(`Help centre on http://127.0.0.1:${port}`),
);
