import { createBoardApi } from '@helpdesk/api';
import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'vite';

const api = {
  name: 'board-api',
  configureServer(server) {
    server.middlewares.use(createBoardApi());
  },
};

export default defineConfig({
  plugins: [vue(), api],
  server: {
    host: '127.0.0.1',
    port: Number(process.env.PORT ?? 5174),
    strictPort: true,
  },
});
