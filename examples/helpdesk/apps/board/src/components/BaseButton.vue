<template>
  <button type="button"><slot /></button>
</template>
