#pragma once

#include <filesystem>
#include <string>

#include "proto/crypto.h"

namespace toolsweep {

/// The name in every certificate. A worker trusts that one certificate and nothing else, so the
/// address at which it finds the coordinator plays no part.
inline constexpr const char* kCertificateName = "toolsweep";

/// TLS proves the coordinator to a worker, and the token a worker to the coordinator.
struct Credentials {
  KeyPair tls;  ///< A worker's has no key.
  std::string token;

  /// Both throw an InputError that names the file that is missing or damaged.
  static Credentials OfWorker(const std::filesystem::path& folder);
  static Credentials OfCoordinator(const std::filesystem::path& folder);

  /// The value of the token's metadata.
  std::string Authorization() const { return "Bearer " + token; }
};

/// Fills a new or empty folder, which only this user can then enter and which git ignores.
void CreateCredentials(const std::filesystem::path& folder);

/// Throws an InputError that names `option`, unless `address` is HOST:PORT.
void CheckTcpAddress(const std::string& address, const char* option);

}  // namespace toolsweep
