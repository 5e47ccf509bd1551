<script lang="ts">
import { mapActions } from 'pinia';
import { defineComponent } from 'vue';

import { useCards } from '../stores/cards';

export default defineComponent({
  data: () => ({ title: '', size: 'small' }),
  methods: {
    ...mapActions(useCards, ['create']),
    async submit() {
      await this.create(this.title, this.size);
      this.title = '';
    },
  },
});
</script>

<template>
  <form @submit.prevent="submit">
    <label>Title <input v-model.trim="title" required minlength="3" maxlength="80" /></label>
    <label for="size">Size</label>
    <select id="size" v-model="size">
      <option value="small">Small</option>
      <option value="large">Large</option>
    </select>
    <base-button type="submit">Add card</base-button>
  </form>
</template>
