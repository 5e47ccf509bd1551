const form = document.getElementById('suggestion-form');
const formStatus = document.getElementById('form-status');

async function loadSuggestions() {
  const response = await fetch('/api/suggestions');
  const items = (await response.json()).map(({ topic, category }) => {
    const item = document.createElement('li');
    item.textContent = `${topic} (${category})`;
    return item;
  });
  document.getElementById('suggestions').replaceChildren(...items);
}

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  const response = await fetch('/api/suggestions', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(Object.fromEntries(new FormData(form))),
  });
  if (!response.ok) {
    formStatus.textContent = (await response.json()).message;
    return;
  }
  form.reset();
  formStatus.textContent = 'Thank you, it is on the list.';
  await loadSuggestions();
});

loadSuggestions();
