import { fileURLToPath } from 'node:url';

import { createDeskApi } from '@helpdesk/api';
import { defineConfig } from 'vite';

/** Serves the back end from the dev server's own port, so that one command starts everything. */
const api = {
  name: 'helpdesk-api',
  configureServer(server) {
    server.middlewares.use(createDeskApi());
  },
};

export default defineConfig({
  plugins: [api],
  resolve: {
    alias: { '@': fileURLToPath(new URL('./src', import.meta.url)) },
  },
  server: {
    host: '127.0.0.1',
    port: Number(process.env.PORT ?? 5173),
    strictPort: true,
  },
  build: {
    rollupOptions: {
      // Libraries mark their modules "use client", which means nothing in a single-page app.
      onwarn(warning, warn) {
        if (warning.code !== 'MODULE_LEVEL_DIRECTIVE') warn(warning);
      },
    },
  },
});
