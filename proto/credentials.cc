#include "proto/credentials.h"

#include <re2/re2.h>

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr const char* kCertificateFile = "certificate.pem";
constexpr const char* kKeyFile = "key.pem";
constexpr const char* kTokenFile = "token";
constexpr const char* kCredentialsAdvice = "`toolsweep credentials DIR` makes a new set";

/// Without what an editor or a secret store may have put around it.
std::string ReadCredential(const fs::path& file) {
  try {
    const std::string text = ReadFile(file, std::size_t{1} << 20);
    return std::string(Trim(std::string_view(text).substr(ByteOrderMarkSize(text))));
  } catch (const Error& error) {
    throw InputError("{}. {}", error.what(), kCredentialsAdvice);
  }
}

}  // namespace

Credentials Credentials::OfWorker(const fs::path& folder) {
  Credentials credentials{.tls = {.certificate = ReadCredential(folder / kCertificateFile)},
                          .token = ReadCredential(folder / kTokenFile)};
  if (!IsCertificate(credentials.tls.certificate)) {
    throw InputError("{} is not a certificate. {}", (folder / kCertificateFile).string(),
                     kCredentialsAdvice);
  }
  if (!RE2::FullMatch(credentials.token, "[!-~]{32,512}")) {
    throw InputError("{} must hold one word of 32 to 512 ASCII characters. {}",
                     (folder / kTokenFile).string(), kCredentialsAdvice);
  }
  return credentials;
}

Credentials Credentials::OfCoordinator(const fs::path& folder) {
  Credentials credentials = OfWorker(folder);
  credentials.tls.key = ReadCredential(folder / kKeyFile);
  if (!KeyFitsCertificate(credentials.tls)) {
    throw InputError("{} is not the key of {}. {}", (folder / kKeyFile).string(), kCertificateFile,
                     kCredentialsAdvice);
  }
  return credentials;
}

void CreateCredentials(const fs::path& folder) {
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw InputError("{} is not an empty folder, and was left untouched. Name a new one",
                     folder.string());
  }
  std::error_code error;
  fs::create_directories(folder, error);
  // Before any secret is in it.
  if (!error) fs::permissions(folder, fs::perms::owner_all, error);
  if (error) throw InputError("cannot create {}: {}", folder.string(), error.message());

  const KeyPair pair = MakeKeyPair(kCertificateName);
  for (const auto& [name, content] : {std::pair(".gitignore", std::string("*\n")),
                                      {kCertificateFile, pair.certificate},
                                      {kKeyFile, pair.key},
                                      {kTokenFile, RandomHex(32) + "\n"}}) {
    PublishFile(folder / name, content);
    fs::permissions(folder / name, fs::perms::owner_read | fs::perms::owner_write);
  }
}

void CheckTcpAddress(const std::string& address, const char* option) {
  constexpr int kLastPort = 65535;
  std::string host;
  int port = 0;
  const bool matches =
      RE2::FullMatch(address, R"((\w[\w.-]*|\[[[:xdigit:]:.]+\]):(\d{1,5}))", &host, &port);
  // gRPC would read "unix:1" as the path of a socket.
  if (!matches || port > kLastPort || host == "unix" || host == "unix-abstract") {
    throw InputError("{} needs HOST:PORT, such as 10.0.0.5:7700, and got \"{}\"", option,
                     OneLine(address));
  }
}

}  // namespace toolsweep
