#include "tests/end_to_end/review_page.h"

#include <unistd.h>

#include <csignal>

#include "tests/testing/program.h"

namespace toolsweep {
namespace {

constexpr std::chrono::seconds kReviewPatience{90};

std::string FirstLineFrom(const Fd& pipe) {
  std::string line;
  for (char byte = 0; read(pipe.get(), &byte, 1) == 1 && byte != '\n';) line += byte;
  return line;
}

}  // namespace

ReviewPage::ReviewPage(const fs::path& folder) {
  Pipe output;
  Command command = ToolsweepCommand(folder, {"review"});
  command.descriptors[1] = output.write.get();
  command_.emplace(command);
  output.write.Close();
  const std::string url = FirstLineFrom(output.read);
  page_.emplace(browser_, std::vector{Url::Parse(url).value()}, "");
  page_->Call("Emulation.setDeviceMetricsOverride",
              {{"width", 1400}, {"height", 900}, {"deviceScaleFactor", 1}, {"mobile", false}});
  page_->Call("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
  page_->Navigate(url);
  Await("document.querySelector('.top [aria-current]')");
}

void ReviewPage::Press(const std::string& key) {
  static const std::map<std::string, int> codes = {
      {"Enter", 13}, {"Tab", 9}, {"Escape", 27}, {"End", 35}, {"ArrowDown", 40}};
  const std::string text = key == "Enter" ? "\r" : codes.contains(key) ? "" : key;
  const int code = codes.contains(key) ? codes.at(key) : 0;
  for (const char* type : {"keyDown", "keyUp"}) {
    page_->Call("Input.dispatchKeyEvent",
                {{"type", type}, {"key", key}, {"text", text}, {"windowsVirtualKeyCode", code}});
  }
}

void ReviewPage::Type(const std::string& text) {
  Evaluate("document.activeElement.select()");
  page_->Call("Input.insertText", {{"text", text}});
}

void ReviewPage::Click(const std::string& selector) {
  const Json box = Evaluate(fmt::format(
      "document.querySelector({}).getBoundingClientRect().toJSON()", Json(selector).dump()));
  for (const char* type : {"mousePressed", "mouseReleased"}) {
    page_->Call("Input.dispatchMouseEvent", {{"type", type},
                                             {"x", box["x"].get<double>() + 6},
                                             {"y", box["y"].get<double>() + 6},
                                             {"button", "left"},
                                             {"clickCount", 1}});
  }
}

void ReviewPage::Await(const std::string& expression) {
  const auto deadline = std::chrono::steady_clock::now() + kReviewPatience;
  while (Evaluate(fmt::format("Boolean({})", expression)) != true) {
    if (std::chrono::steady_clock::now() > deadline || !page_->script_error().empty()) {
      throw Error("never true: {}\n{}\n{}", expression, page_->script_error(),
                  Evaluate("document.body.innerText").get<std::string>());
    }
    page_->WaitUntil([] { return false; }, Millis(15));
  }
}

void ReviewPage::AwaitText(const std::string& selector, std::string_view text) {
  Await(fmt::format("document.querySelector({})?.textContent.includes({})", Json(selector).dump(),
                    Json(text).dump()));
}

void ReviewPage::Open(const std::string& id) {
  Press("Escape");
  Press("/");
  Type(id);
  Press("Enter");
  AwaitText("#tool-name", id);
}

std::optional<int> ReviewPage::Stop() {
  kill(command_->pid(), SIGINT);
  return command_->Wait(kReviewPatience);
}

}  // namespace toolsweep
