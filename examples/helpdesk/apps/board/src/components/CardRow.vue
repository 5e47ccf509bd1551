<script setup lang="ts">
import type { Card } from '../stores/cards';

defineProps<{ card: Card }>();
defineEmits<{ start: []; delete: [] }>();
</script>

<template>
  <li>
    <strong>{{ card.title }}</strong> ({{ card.size }})
    <em v-if="card.started">In progress</em>
    <BaseButton v-else @click="$emit('start')">Start card</BaseButton>
    <BaseButton @click="$emit('delete')">Delete card</BaseButton>
  </li>
</template>
