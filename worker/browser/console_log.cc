#include "worker/browser/console_log.h"

#include "support/json.h"

namespace toolsweep {
namespace {

constexpr std::size_t kConsoleLinesKept = 100;

std::string PrintedValue(const Json& object) {
  const Json& value = Member(object, "value");
  if (value.is_null()) return StringAt(object, "description", StringAt(object, "type"));
  return JsonAsText(value);
}

}  // namespace

std::string ExceptionText(const Json& details) {
  const std::string text =
      StringAt(Member(details, "exception"), "description", StringAt(details, "text"));
  return text.substr(0, text.find('\n'));
}

void ConsoleLog::Record(const std::string& event, const Json& params) {
  if (event == "Runtime.exceptionThrown") {
    const std::string text = ExceptionText(Member(params, "exceptionDetails"));
    if (first_exception_.empty()) first_exception_ = text;
    lines_.push_back("uncaught: " + text);
  } else if (event == "Runtime.consoleAPICalled") {
    std::string& line = lines_.emplace_back(StringAt(params, "type") + ":");
    for (const Json& argument : Member(params, "args"))
      line.append(" ").append(PrintedValue(argument));
  }
  if (lines_.size() > kConsoleLinesKept) lines_.pop_front();
}

}  // namespace toolsweep
