<script>
  import { enhance } from '$app/forms';

  let { incident } = $props();
</script>

<li>
  <h2>{incident.title}</h2>
  <p>{incident.service}: {incident.affected} affected</p>
  <form method="POST" action="?/confirm" use:enhance>
    <input type="hidden" name="id" value={incident.id} />
    <button>Confirm incident</button>
  </form>
  <form method="POST" action="?/dismiss" use:enhance>
    <input type="hidden" name="id" value={incident.id} />
    <button>Dismiss incident</button>
  </form>
</li>
