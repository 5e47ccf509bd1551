import { createPinia } from 'pinia';
import { createApp } from 'vue';
import { createRouter, createWebHistory } from 'vue-router';

import App from './App.vue';
import BaseButton from './components/BaseButton.vue';

const router = createRouter({
  history: createWebHistory(),
  routes: [{ path: '/', component: () => import('./views/BoardView.vue') }],
});

createApp(App).use(createPinia()).use(router).component('BaseButton', BaseButton).mount('#app');
