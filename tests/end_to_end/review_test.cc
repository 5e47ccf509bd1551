#include <future>

#include "shards/state_dir.h"
#include "support/text.h"
#include "tests/end_to_end/notes_site.h"
#include "tests/end_to_end/review_page.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

class Reviewing : public NotesSite {
 protected:
  Reviewing() { Sweep({"inventory"}); }

  void EditEntry(const std::string& page, const std::function<void(Json&)>& edit) const {
    StateDir state(repo_.root());
    Manifest manifest = *state.Load();
    edit(*manifest.FindTool(IdOf(ToolOf(page))));
    state.Save(manifest);
  }
};

/// The roles of the controls that a screen reader could not name.
std::vector<std::string> NamelessControls(ReviewPage& page) {
  const std::set<std::string> controls = {"button",    "checkbox", "combobox",   "dialog",
                                          "link",      "listbox",  "option",     "radio",
                                          "searchbox", "textbox",  "progressbar"};
  std::vector<std::string> nameless;
  const Json tree = page.tab().Call("Accessibility.getFullAXTree");
  for (const Json& node : tree["nodes"]) {
    const std::string role = StringAt(Member(node, "role"), "value");
    if (controls.contains(role) && StringAt(Member(node, "name"), "value").empty())
      nameless.push_back(role);
  }
  return nameless;
}

/// Opens the generated files of the tool itself, but not the shared set-up.
void AwaitInWholePatch(ReviewPage& page, const std::string& text) {
  page.Await(
      "[...document.querySelectorAll('#patch > .listing')].some((file) => (file.open = true) && "
      "file.textContent.includes(" +
      Json(text).dump() + "))");
}

TEST_F(Reviewing, TheWholeGateIsDecidedByKeyboardAndThePatchShownIsTheOneMade) {
  ReviewPage page(repo_.root());
  page.Press("R");
  page.AwaitText("#confirm", IdOf(ToolOf("search")));
  page.Press("Enter");
  page.AwaitText("#toasts", "Approved");

  page.Open(IdOf(ToolOf("theme")));
  page.Press("x");
  page.AwaitText("#toasts", "Rejected");
  page.Press("z");
  page.AwaitText("#toasts", "Took back");
  page.AwaitText("#decision", "Reject");
  EXPECT_EQ(ToolOf("theme")["status"], "discovered");
  page.Press("x");
  page.AwaitText("#decision", "Back to undecided");

  page.Open(IdOf(ToolOf("notes")));
  page.AwaitText("#detail .parameters", "text");
  page.AwaitText("#chain", "It writes to a server: POST /api/notes");
  page.AwaitText("#chain .leg + .leg", R"(await fetch("/api/notes", { method: "POST")");
  page.Press("a");
  page.Press("Enter");
  EXPECT_EQ(page.Evaluate("document.activeElement.name"), "note") << "it cannot go without one";
  page.Type("Anyone may add one");
  for (const char* key : {"Tab", "Tab", "Tab", "Tab", " "}) page.Press(key);
  AwaitInWholePatch(page, "fillOnly");
  EXPECT_THAT(NamelessControls(page), IsEmpty());
  const Json added = page.Evaluate(
      "[...document.querySelectorAll('#patch > .listing .added .text')].map((line) => "
      "line.textContent)");
  page.Press("a");
  page.AwaitText("#banner", "Every tool is decided");
  EXPECT_EQ(ToolOf("notes")["approval"]["note"], "Anyone may add one");

  page.Press("2");
  page.Await("document.querySelector('#policy').checkVisibility()");
  for (const char* key : {"Tab", "ArrowDown", "Enter"}) page.Press(key);
  page.AwaitText("#readiness", "toolsweep run");
  EXPECT_THAT(NamelessControls(page), IsEmpty());

  EXPECT_EQ(State()["pipeline"]["commitPolicy"], "no-commit");

  Sweep({"integrate"});
  const std::string written = repo_.Shell("git add -A; git diff --cached");
  EXPECT_GT(added.size(), 5);
  for (const Json& line : added) EXPECT_THAT(written, HasSubstr("\n+" + line.get<std::string>()));
  page.AwaitText("#patch", "This is in the code already");
  page.AwaitText("#patch mark", "data-mcp-");
  EXPECT_EQ(page.Stop(), 0);
  page.AwaitText("#banner", "does not answer");
}

TEST_F(Reviewing, EditsStayTextAndSurviveTheNextInventory) {
  const std::string markup = R"(<img src=x onerror="document.title='x'"></p> café)";
  repo_.Write("CODEOWNERS", "/notes.html @writers <b>\n");
  ReviewPage page(repo_.root());
  page.Open(IdOf(ToolOf("notes")));
  page.Press("e");
  page.Type("jot_down");
  page.Press("Tab");
  page.Type(markup);
  page.Press("Tab");
  page.Press("Enter");
  page.AwaitText("#tool-name", "jot_down");
  page.AwaitText("#detail .description", markup);
  AwaitInWholePatch(page, "onerror");
  EXPECT_EQ(page.Evaluate("document.querySelectorAll('main img').length"), 0);

  page.Press("/");
  page.Type("CAFE");
  page.AwaitText("#shown-count", "1 tool");
  page.Click("[name=by][value=owner]");
  page.AwaitText("#list .title", "<b>, @writers");

  // Analysis now proposes another name and description.
  repo_.Write("notes.html",
              "\n" + ReplaceAll(repo_.Read("notes.html"), ">Add note<", ">Save memo<"));
  Sweep({"inventory"});
  EXPECT_EQ(ToolOf("notes")["id"], "jot_down");
  EXPECT_EQ(ToolOf("notes")["description"], markup);

  Approve({"notes"}, {"no-commit"});
  Sweep({"integrate"});
  page.AwaitText("#patch", "This is in the code already");
  page.Press("Escape");
  page.Press("e");
  page.Type("write_down");
  page.Press("Enter");
  page.AwaitText("#tool-name", "write_down");
  Sweep({"integrate"});
  EXPECT_EQ(repo_.Shell("grep -rhoE '(jot|write)_down' --exclude-dir='.[a-z]*' ."), "write_down\n");
}

TEST_F(Reviewing, AToolThatChangesOnTheScreenMustBeReadAgain) {
  ReviewPage page(repo_.root());
  page.Open(IdOf(ToolOf("theme")));
  EditEntry("theme", [](Json& tool) { tool["description"] = "Does something else."; });
  page.AwaitText("#decision", "changed while it was on the screen");
  page.Press("a");
  EXPECT_EQ(page.Evaluate("document.querySelector('.row').className"), "row discovered");
  page.Click("#decision .primary");
  page.Press("a");
  page.AwaitText("#toasts", "Approved");

  EditEntry("search", [](Json& tool) { tool["description"] = "Bearer " + std::string(30, 'x'); });
  page.Open(IdOf(ToolOf("search")));
  page.AwaitText("#detail .callout", "holds a token");
  EXPECT_EQ(page.Evaluate("document.querySelector('#decision form')"), nullptr);
}

TEST_F(Reviewing, ItFollowsARunningJobAndShowsItsFailure) {
  Serve();
  Approve({"notes"}, {"no-commit", "--disposable-data"});
  Sweep({"integrate"});
  EditEntry("notes", [](Json& tool) { tool["attempts"] = 3; });  // Healing has its own tests.
  ReviewPage page(repo_.root());
  std::future<void> run;
  // Destroyed first, which lets the write go on even if the test ends early.
  std::promise<void> seen;
  on_write_ = [released = seen.get_future().share()] {
    released.wait();
    return 500;
  };
  run = std::async(std::launch::async, [&] { Sweep({"run"}, 1); });
  page.Press("3");
  page.AwaitText("#phases [aria-current]", "verify");
  page.AwaitText("#phases .activity", "verify");
  page.AwaitText("#workers", "Busy");
  page.AwaitText("#banner", "decisions wait");
  seen.set_value();
  run.get();
  page.AwaitText("#phases", "No command is at work");
  page.AwaitText("#failures", IdOf(ToolOf("notes")));
  page.Click("#failures a");
  page.Await("document.querySelector('#detail .callout img')?.naturalWidth > 0");
  EXPECT_THAT(repo_.Read(".webmcpify/report.html"), HasSubstr("src=\"data:image/"));
}

/// TOOLSWEEP_REVIEW_TOOLS sets the size, and has the times printed.
TEST_F(Reviewing, ALongListCostsOnlyTheLinesInSight) {
  const char* wanted = std::getenv("TOOLSWEEP_REVIEW_TOOLS");
  const int size = wanted != nullptr ? std::stoi(wanted) : 1500;
  EditState([&](Json& state) {
    const Json real = state["tools"];
    state["tools"].clear();
    for (int index = 0; index < size; ++index) {
      Json& tool = state["tools"].emplace_back(real[index % real.size()]);
      tool["id"] = fmt::format("{}_{:06}", IdOf(tool), index);
      tool["area"] = fmt::format("area-{}", index / 25);
      if (index % 25 == 0)
        state["areas"].push_back({{"id", tool["area"]}, {"status", "inventoried"}});
    }
  });
  const Json tools = State()["tools"];
  auto began = std::chrono::steady_clock::now();
  const auto lap = [&](std::string_view step) {
    const auto now = std::chrono::steady_clock::now();
    if (wanted != nullptr) fmt::print("{:>6} ms  {}\n", (now - began) / Millis(1), step);
    began = now;
  };
  ReviewPage page(repo_.root());
  page.AwaitText("#tool-name", IdOf(tools.front()));
  lap("start the command and the browser, and show the first tool");
  page.Press("End");
  page.AwaitText("#tool-name", IdOf(tools.back()));
  lap("go to the last tool");
  EXPECT_LT(page.Evaluate("document.querySelectorAll('#list .row').length"), 30);
  EXPECT_EQ(page.Evaluate("document.querySelector('[aria-selected=true]').ariaSetSize"),
            std::to_string(size));
  page.Press("x");
  page.AwaitText("#tool-name", IdOf(tools.front()));
  lap("reject it, and show the next");
  page.AwaitText("#toasts", "Rejected");
  lap("until that is saved");
  page.Press("R");
  page.Press("Enter");
  page.AwaitText("#toasts", "Approved");
  lap("approve all read-only tools, until that is saved");
  page.Open(IdOf(tools[size / 2]));
  lap("search for a tool, and show it");

  const Manifest saved = *ReadManifest(repo_.root());
  const auto only_reads = [](const Json& tool) { return MutationOf(tool) == Mutation::kNone; };
  EXPECT_EQ(saved.CountWith(Status::kApproved),
            std::count_if(tools.begin(), tools.end() - 1, only_reads));
  EXPECT_EQ(saved.CountWith(Status::kRejected), 1);
}

}  // namespace
}  // namespace toolsweep
