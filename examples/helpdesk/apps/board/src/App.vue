<template>
  <main>
    <h1>Team board</h1>
    <RouterView />
  </main>
</template>
