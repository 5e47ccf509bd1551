// A worker whose jobs do what a test tells them to. All but the jobs is the real thing.
//
//     stunt_worker worker --connect ADDR --name NAME [--credentials DIR] [--no-browser WHY]

#include <unistd.h>

#include <csignal>
#include <thread>

#include "support/error.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/json.h"
#include "support/working_on.h"
#include "worker/service/job_loop.h"

namespace toolsweep {
namespace {

class Stunts final : public JobRunner {
 public:
  Stunts(JobHost& host, std::string name) : host_(host), name_(std::move(name)) {}

  std::string Run(wire::JobKind, const std::string& text) override {
    const Json spec = ParseJson(text, "the job");
    if (spec.contains("shard")) return StringAt(spec, "shard");
    if (spec.contains("await")) has_waited_ = true;
    if (spec.contains("hasWaited")) return CompactJson(has_waited_);
    Json shard = {{"worker", name_}, {"echo", Member(spec, "echo")}};
    if (spec.contains("announce")) {
      PublishFile(fs::path(StringAt(spec, "announce")) / name_, std::to_string(getpid()));
    }
    if (StringAt(spec, "hangOn") == name_) std::this_thread::sleep_for(std::chrono::hours(1));
    while (spec.contains("await") && !fs::exists(StringAt(spec, "await"))) {
      ThrowIfInterrupted();
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    for (const std::string& path : StringsAt(spec, "read")) shard["read"][path] = Read(path);
    if (spec.contains("ask")) shard["answer"] = host_.Ask(spec["ask"]);
    if (IsTrue(spec, "proxy")) shard["proxy"] = host_.Proxy();
    if (spec.contains("pad")) shard["pad"] = std::string(spec["pad"].get<std::size_t>(), 'x');
    return CompactJson(shard);
  }

 private:
  std::string Read(const std::string& path) {
    const WorkingOn working(path);
    if (!files_) files_.emplace(host_.Files());
    try {
      std::string content = files_->Read(path);
      if (content == "poison") raise(SIGKILL);
      return content;
    } catch (const Error& error) {
      return error.what();
    }
  }

  JobHost& host_;
  std::string name_;
  std::optional<FileIndex> files_;
  bool has_waited_ = false;
};

}  // namespace
}  // namespace toolsweep

int main(int argc, char** argv) {
  using namespace toolsweep;
  std::map<std::string, std::string> given;
  for (int i = 2; i + 1 < argc; i += 2) given[argv[i]] = argv[i + 1];
  CatchInterrupts();
  try {
    ServeJobs({given["--connect"], given["--credentials"], given["--name"]}, given["--no-browser"],
              [&](JobHost& host) { return std::make_unique<Stunts>(host, given["--name"]); });
  } catch (const Interrupted& interrupt) {
    return 128 + interrupt.signal;
  }
}
