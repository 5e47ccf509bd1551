<script>
  import { enhance } from '$app/forms';
  import { goto } from '$app/navigation';

  import Incident from '$lib/Incident.svelte';

  let { data, form } = $props();

  /** @param {string} words */
  function search(words) {
    goto(`?q=${encodeURIComponent(words)}`, { keepFocus: true, replaceState: true });
  }
</script>

<input type="search" name="q" aria-label="Search incidents" oninput={(event) => search(event.currentTarget.value)} />

<ul aria-label="Incidents">
  {#each data.incidents as incident (incident.id)}
    <Incident {incident} />
  {:else}
    <li>All services are working.</li>
  {/each}
</ul>

<form method="POST" action="?/report" use:enhance>
  <h2>Report an incident</h2>
  <label>Title <input name="title" required minlength="3" maxlength="100" /></label>
  <label>
    Service
    <select name="service">
      <option value="email">Email</option>
      <option value="network">Network</option>
      <option value="printing">Printing</option>
    </select>
  </label>
  {#if form?.error}
    <p role="alert">{form.error}</p>
  {/if}
  <button>Report incident</button>
</form>
