const searchBox = document.querySelector('#guide-search');
const guides = [...document.querySelectorAll('article')];

function filterGuides() {
  const query = searchBox.value.trim().toLowerCase();
  for (const guide of guides) {
    guide.hidden = !guide.textContent.toLowerCase().includes(query);
  }
  const shown = guides.filter((guide) => !guide.hidden).length;
  document.querySelector('#guide-count').textContent = query ? `${shown} of ${guides.length} guides match` : '';
}

searchBox.addEventListener('input', filterGuides);
