#include "tests/end_to_end/notes_site.h"

#include <httplib.h>

#include <mutex>
#include <thread>

#include "shards/state_dir.h"
#include "support/error.h"
#include "tests/testing/notes_pages.h"

namespace toolsweep {

struct NotesSite::Backend {
  httplib::Server server;
  std::thread thread;
  std::mutex mutex;
  std::string notes;
};

NotesSite::NotesSite() : repo_(NotesPages()) { repo_.CommitAll(); }

NotesSite::~NotesSite() {
  if (!backend_) return;
  backend_->server.stop();
  backend_->thread.join();
}

std::string NotesSite::Sweep(std::vector<std::string> arguments, int expected_status) const {
  const std::string command = arguments.at(0);
  const CommandResult result = Toolsweep(repo_.root(), std::move(arguments));
  EXPECT_EQ(result.status, expected_status) << command << ":\n" << result.err << result.out;
  return result.err + result.out;
}

Json NotesSite::State() const { return Json::parse(repo_.Read(kManifestPath)); }

void NotesSite::EditState(const std::function<void(Json&)>& edit) const {
  Json state = State();
  edit(state);
  repo_.Write(kManifestPath, PrettyJson(state));
}

void NotesSite::SetApp(const char* key, const Json& value) const {
  EditState([&](Json& state) { state["app"][key] = value; });
}

Json NotesSite::ToolOf(const std::string& page) const {
  const Json state = State();
  for (const Json& tool : state["tools"]) {
    if (OwnFile(tool) == page + ".html") return tool;
  }
  throw Error("{}.html has no tool", page);
}

void NotesSite::Approve(const std::vector<std::string>& pages,
                        std::vector<std::string> policy) const {
  if (!repo_.Has(kManifestPath)) Sweep({"run"}, 3);
  for (const std::string& page : pages) Sweep({"approve", IdOf(ToolOf(page)), "--note", "fine"});
  Sweep({"reject", "--rest"});
  policy.insert(policy.begin(), "policy");
  Sweep(policy);
}

std::string NotesSite::NotesOnServer() const {
  const std::lock_guard lock(backend_->mutex);
  return backend_->notes;
}

void NotesSite::Serve() {
  backend_ = std::make_unique<Backend>();
  httplib::Server& server = backend_->server;
  server.set_mount_point("/", repo_.root());
  server.set_keep_alive_max_count(1);
  server.Get("/api/notes", [this](const httplib::Request&, httplib::Response& response) {
    const std::lock_guard lock(backend_->mutex);
    response.set_content(backend_->notes, "text/plain");
  });
  server.Post("/api/notes", [this](const httplib::Request& request, httplib::Response& response) {
    const std::lock_guard lock(backend_->mutex);
    ++writes_received_;
    response.status = on_write_();
    if (response.status == 201) backend_->notes += request.body + "\n";
  });
  const int port = server.bind_to_any_port("127.0.0.1");
  backend_->thread = std::thread([&server] { server.listen_after_bind(); });
  while (!server.is_running()) std::this_thread::yield();
  SetApp("baseUrl", fmt::format("http://127.0.0.1:{}", port));
}

}  // namespace toolsweep
