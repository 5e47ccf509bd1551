import { defineStore } from 'pinia';
import { ref, watch } from 'vue';

export interface Card {
  id: string;
  title: string;
  size: string;
  started: boolean;
}

async function request(method: string, path: string, body?: object) {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(`/api${path}`, { method, headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error((await response.json()).message);
  return response;
}

export const useCards = defineStore('cards', () => {
  const cards = ref<Card[]>([]);
  const query = ref('');

  async function load() {
    const response = await request('GET', `/cards?q=${encodeURIComponent(query.value)}`);
    cards.value = await response.json();
  }

  async function create(title: string, size: string) {
    await request('POST', '/cards', { title, size });
    await load();
  }

  async function start(id: string) {
    await request('POST', `/cards/${id}/start`, {});
    await load();
  }

  async function remove(id: string) {
    await request('DELETE', `/cards/${id}`);
    await load();
  }

  watch(query, load, { immediate: true });
  return { cards, query, create, start, remove };
});
