#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace toolsweep {

/// 64 hex digits.
std::string Sha256Hex(std::string_view bytes);

/// Unguessable.
std::string RandomHex(std::size_t bytes);
std::uint64_t RandomId();

/// Takes the same time wherever they differ.
bool SameSecret(std::string_view a, std::string_view b);

/// Both in PEM.
struct KeyPair {
  std::string certificate;
  std::string key;
};

/// A new P-256 key, and a certificate for `name` that it has signed itself.
KeyPair MakeKeyPair(const std::string& name);

bool IsCertificate(const std::string& pem);
bool KeyFitsCertificate(const KeyPair& pair);

}  // namespace toolsweep
