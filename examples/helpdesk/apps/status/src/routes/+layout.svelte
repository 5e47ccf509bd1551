<script>
  let { children } = $props();
</script>

<main>
  <h1>Service status</h1>
  {@render children()}
</main>
