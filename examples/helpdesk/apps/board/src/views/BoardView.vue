<script setup lang="ts">
import { storeToRefs } from 'pinia';

import CardForm from '../components/CardForm.vue';
import CardRow from '../components/CardRow.vue';
import { useCards } from '../stores/cards';

const store = useCards();
const { cards, query } = storeToRefs(store);
</script>

<template>
  <CardForm />
  <input v-model="query" type="search" aria-label="Search cards" />
  <ul>
    <CardRow
      v-for="card in cards"
      :key="card.id"
      :card="card"
      @start="store.start(card.id)"
      @delete="store.remove(card.id)"
    />
  </ul>
</template>
