#include "tests/end_to_end/quirky_site.h"

namespace toolsweep {

void QuirkySite::AddFormPage(const std::string& name, const std::string& quirk) {
  AddPage(name,
          fmt::format(R"(<form class="add">
  <label>Text <input name="text" required></label>
  <button>Add {}</button>
</form>
<pre id="notes"></pre>)",
                      name),
          R"(async function show() {
  document.getElementById("notes").textContent = await (await fetch("/api/notes")).text();
}
document.querySelector("form.add").addEventListener("submit", async (event) => {
  event.preventDefault();
  await fetch("/api/notes", { method: "POST", body: event.target.querySelector("input").value });
  event.target.reset();
  await show();
});
show();)",
          "const form = document.querySelector('form');" + quirk);
}

void QuirkySite::AddButtonPage(const std::string& name, const std::string& quirk) {
  AddPage(
      name,
      fmt::format(R"(<button class="flip">Toggle {}</button>
<button class="wipe">Delete all notes</button>)",
                  name),
      R"(const show = () => (document.body.className = localStorage.getItem("theme") || "light");
document.querySelector("button.flip").addEventListener("click", () => {
  localStorage.setItem("theme", document.body.className === "dark" ? "light" : "dark");
  show();
});
document.querySelector("button.wipe").addEventListener("click", () => {
  fetch("/api/notes", { method: "DELETE" });
});
show();)",
      "const [button, wipe] = document.querySelectorAll('button');" + quirk);
}

void QuirkySite::AddPage(const std::string& name, const std::string& body,
                         const std::string& script, const std::string& quirk) {
  // In a string, where analysis does not look.
  repo_.Write(name + ".html",
              fmt::format("<!doctype html>\n<html>\n<head>\n  <title>{}</title>\n</head>\n<body>\n"
                          "{}\n<script>\n{}\nFunction({})();\n</script>\n</body>\n</html>\n",
                          name, body, script, CompactJson(quirk)));
  pages_.push_back(name);
}

void QuirkySite::ApprovePages(std::vector<std::string> policy) {
  repo_.CommitAll();
  policy.emplace_back("--disposable-data");
  Approve(pages_, std::move(policy));
  Serve();
}

std::vector<std::string> QuirkySite::RepairsOf(const std::string& page) const {
  const Json tool = ToolOf(page);
  std::vector<std::string> repairs;
  for (const Json& record : Member(tool, "repairs")) {
    repairs.push_back(fmt::format("{} {}", StringAt(record, "kind"), StringAt(record, "outcome")));
  }
  return repairs;
}

}  // namespace toolsweep
