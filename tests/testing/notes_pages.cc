#include "tests/testing/notes_pages.h"

#include <fmt/format.h>

namespace toolsweep {
namespace {

std::string SitePage(const std::string& title, const std::string& body, const std::string& script) {
  return fmt::format(
      "<!doctype html>\n<html>\n<head>\n  <title>{}</title>\n</head>\n<body>\n{}\n"
      "<script>\n{}\n</script>\n</body>\n</html>\n",
      title, body, script);
}

}  // namespace

FileMap NotesPages() {
  return {
      {"README.md", "# Notes\n"},
      {"index.html", SitePage("Notes", "<a href='notes.html'>Notes</a>", "")},
      {"search.html",
       SitePage("Fruit", R"(<form class="search">
  <label>Search fruit <input name="query" type="search" required></label>
  <button>Search</button>
</form>
<p id="found"></p>)",
                R"(document.querySelector("form.search").addEventListener("submit", (event) => {
  event.preventDefault();
  document.getElementById("found").textContent = "Nothing like " + event.target.query.value;
});)")},
      {"theme.html",
       SitePage(
           "Theme", R"(<button class="theme">Toggle dark mode</button>)",
           R"(const show = () => (document.body.className = localStorage.getItem("theme") || "light");
document.querySelector("button.theme").addEventListener("click", () => {
  localStorage.setItem("theme", document.body.className === "dark" ? "light" : "dark");
  show();
});
show();)")},
      {"notes.html", SitePage("Notes", R"(<form class="add">
  <label>Text <input name="text" required></label>
  <button>Add note</button>
</form>
<pre id="notes"></pre>)",
                              R"(async function show() {
  document.getElementById("notes").textContent = await (await fetch("/api/notes")).text();
}
document.querySelector("form.add").addEventListener("submit", async (event) => {
  event.preventDefault();
  await fetch("/api/notes", { method: "POST", body: event.target.text.value });
  event.target.reset();
  await show();
});
show();)")}};
}

}  // namespace toolsweep
