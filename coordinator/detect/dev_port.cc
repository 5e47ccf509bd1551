#include "coordinator/detect/dev_port.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "coordinator/detect/app_folders.h"
#include "support/packages.h"
#include "support/paths.h"
#include "support/script_text.h"
#include "support/text.h"

namespace toolsweep {
namespace {

std::optional<int> CapturedPort(std::string_view text, const RE2& pattern) {
  int port = 0;
  if (RE2::PartialMatch(text, pattern, &port) && port > 0 && port < 65536) return port;
  return std::nullopt;
}

std::optional<int> LiteralPort(std::string_view expression) {
  static const RE2 kNumber(R"(\b(\d{4,5}|80)\b)");
  return CapturedPort(expression, kNumber);
}

class PortReader {
 public:
  PortReader(const FileIndex& files, std::string_view folder) : files_(files), folder_(folder) {}

  std::optional<int> OfCommand(std::string_view command) const {
    static const RE2 kFlag(R"((?:\bPORT=|\s(?:--port|--listen|-p|-l|http\.server)[= ]+))"
                           R"((?:\$\{\w+:-)?(\d+))");
    Words words = Split(command, ' ');
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::string_view next = i + 1 < words.size() ? words[i + 1] : "";
      // In "gulp serve", the second word is no program.
      if (words[i] == "serve" && i > 0 && words[i - 1] != "npx") continue;
      if (const DevServer* server = FindServer(BaseName(words[i]), next)) {
        if (const auto port = CapturedPort(command, kFlag)) return port;
        return OfConfiguration(*server, words).value_or(server->port);
      }
    }
    for (std::string_view word : words) {
      const std::string source = ServerSource(JoinPath(folder_, word), /*follow_imports=*/true);
      if (source.empty()) continue;
      static const RE2 kFallback(R"re(\bPORT\)?\s*(?:\|\||\?\?)\s*["']?(\d+))re");
      std::optional<int> port = CapturedPort(command, kFlag);
      if (!port)
        port =
            OfExpression(BracketedText(source, source.find('(', source.find(".listen("))), source);
      return port ? port : CapturedPort(source, kFallback);
    }
    return std::nullopt;
  }

 private:
  /// The code of the script at `path` if it listens, or else of one that it imports which does.
  std::string ServerSource(const std::string& path, bool follow_imports) const {
    const bool is_exact = IsScriptPath(path) && files_.Contains(path);
    const std::string script = is_exact ? path : FindScript(files_, path).value_or("");
    std::string source = BlankComments(ReadHint(files_, script));
    if (Contains(source, ".listen(")) return source;
    static const RE2 kImport(R"re((?:import|from|require)\s*\(?["'](\.[^"']*)["'])re");
    re2::StringPiece rest(source);
    for (std::string name; follow_imports && RE2::FindAndConsume(&rest, kImport, &name);) {
      if (LiesAside(DirName(JoinPath(DirName(script), name))))
        continue;  // Mock servers listen too.
      std::string imported = ServerSource(JoinPath(DirName(script), name), false);
      if (!imported.empty()) return imported;
    }
    return "";
  }

  static const DevServer* FindServer(std::string_view program, std::string_view sub_command) {
    const auto lists = [&](const Words& words) {
      return std::ranges::count(words, sub_command) > 0;
    };
    for (const DevServer& server : DevServers()) {
      if (server.program == program && !lists(server.not_serving) &&
          (server.serving.empty() || lists(server.serving))) {
        return &server;
      }
    }
    return nullptr;
  }

  std::optional<int> OfConfiguration(const DevServer& server, const Words& arguments) const {
    if (server.config.empty()) return std::nullopt;
    if (server.block.empty()) return OfVariable("PORT", folder_);
    std::vector<std::string> configs;
    for (std::string_view argument : arguments) {
      if (IsScriptPath(argument)) configs.push_back(JoinPath(folder_, argument));
    }
    const std::string prefix = JoinPath(folder_, server.config);
    const std::vector<std::string>& paths = files_.paths();
    for (auto path = std::ranges::lower_bound(paths, prefix);
         path != paths.end() && path->starts_with(prefix); ++path) {
      configs.push_back(*path);
    }
    for (const std::string& config : configs) {
      const std::string source = BlankComments(ReadHint(files_, config));
      const std::string_view block = PropertyText(source, server.block);
      std::string_view expression = PropertyText(block, "port");
      static const RE2 kShorthand(R"([{,]\s*port\s*[,}])");
      if (expression.empty() && RE2::PartialMatch(block, kShorthand)) expression = "port";
      if (const auto port = OfExpression(expression, source)) return port;
    }
    return std::nullopt;
  }

  /// A number, a variable of `source`, or a variable of the environment with its fallback.
  std::optional<int> OfExpression(std::string_view expression, std::string_view source) const {
    static const RE2 kName(R"(^\s*(?:\{\s*)?([A-Za-z_]\w*)\s*(?:[,}]|$))");
    static const RE2 kVariable(R"(\.(\w*PORT\w*))");
    std::string name;
    std::string value(expression);
    if (RE2::PartialMatch(expression, kName, &name)) {
      RE2::PartialMatch(source, RE2(fmt::format(R"(\b{}\b[^=\n]*=([^;\n]*))", name)), &value);
    }
    if (RE2::PartialMatch(value, kVariable, &name)) {
      // A monorepo often keeps one .env at its top, but its PORT is as likely a back end's.
      for (std::string_view folder = folder_;; folder = DirName(folder)) {
        if (const auto port = OfVariable(name, folder)) return port;
        if (folder.empty() || name == "PORT") break;
      }
    }
    return LiteralPort(value);
  }

  std::optional<int> OfVariable(std::string_view name, std::string_view folder) const {
    for (const char* file : {".env.development", ".env", ".env.example"}) {
      const std::string text = ReadHint(files_, JoinPath(folder, file));
      for (std::string_view line : Split(text, '\n')) {
        const std::size_t equals = line.find('=');
        if (equals != std::string_view::npos && Trim(line.substr(0, equals)) == name) {
          return LiteralPort(line.substr(equals));
        }
      }
    }
    return std::nullopt;
  }

  const FileIndex& files_;
  std::string_view folder_;
};

}  // namespace

std::optional<int> PortServedBy(const FileIndex& files, std::string_view folder,
                                std::string_view line) {
  // Quotes hold the commands of `concurrently` and its like.
  std::string commands(line);
  std::ranges::replace_if(
      commands,
      [](char c) {
        return Contains("&|\"'", {&c, 1});
      },
      ';');
  // A front end's dev server goes before a back end that starts beside it.
  Words pieces = Split(commands, ';');
  std::stable_partition(pieces.begin(), pieces.end(), [](std::string_view command) {
    return std::ranges::any_of(DevServers(), [&](const DevServer& server) {
      return std::ranges::count(Split(command, ' '), server.program) > 0;
    });
  });
  for (std::string_view command : pieces) {
    if (const auto port = PortReader(files, folder).OfCommand(command)) return port;
  }
  return std::nullopt;
}

std::optional<int> PortOption(std::string_view options) {
  return LiteralPort(PropertyText(options, "port"));
}

}  // namespace toolsweep
