#include "proto/crypto.h"

#include <fmt/format.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/sha.h>
#include <openssl/x509v3.h>
#include <sys/random.h>

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "support/error.h"
#include "support/files.h"

namespace toolsweep {
namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

constexpr long kSecondsPerDay = 24L * 60 * 60;

void RequireOpenSsl(bool succeeded) {
  if (!succeeded) throw Error("OpenSSL failed: {}", ERR_error_string(ERR_get_error(), nullptr));
}

std::string HexOf(std::span<const unsigned char> bytes) {
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

void FillAtRandom(void* buffer, std::size_t size) {
  if (getrandom(buffer, size, 0) != static_cast<ssize_t>(size)) {
    ThrowSystemError("draw", "random bytes");
  }
}

template <typename Writer>
std::string PemOf(Writer write) {
  const Owned<BIO> memory(BIO_new(BIO_s_mem()), BIO_free_all);
  RequireOpenSsl(write(memory.get()) == 1);
  char* data = nullptr;
  const long size = BIO_get_mem_data(memory.get(), &data);
  return {data, static_cast<std::size_t>(size)};
}

Owned<BIO> ReaderOf(const std::string& pem) {
  return {BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free_all};
}

Owned<X509> ReadCertificate(const std::string& pem) {
  return {PEM_read_bio_X509(ReaderOf(pem).get(), nullptr, nullptr, nullptr), X509_free};
}

}  // namespace

std::string Sha256Hex(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return HexOf(digest);
}

std::string RandomHex(std::size_t bytes) {
  std::vector<unsigned char> drawn(bytes);
  FillAtRandom(drawn.data(), drawn.size());
  return HexOf(drawn);
}

std::uint64_t RandomId() {
  std::uint64_t id = 0;
  FillAtRandom(&id, sizeof id);
  return id;
}

bool SameSecret(std::string_view a, std::string_view b) {
  return a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

KeyPair MakeKeyPair(const std::string& name) {
  const Owned<EVP_PKEY> key(EVP_EC_gen("P-256"), EVP_PKEY_free);
  const Owned<X509> owned(X509_new(), X509_free);
  const Owned<X509_EXTENSION> alternative(
      X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, ("DNS:" + name).c_str()),
      X509_EXTENSION_free);
  RequireOpenSsl(key && owned && alternative);

  X509* certificate = owned.get();
  X509_NAME* subject = X509_get_subject_name(certificate);
  const auto* common_name = reinterpret_cast<const unsigned char*>(name.c_str());
  // Valid since yesterday, for workers whose clocks are behind.
  X509_gmtime_adj(X509_getm_notBefore(certificate), -kSecondsPerDay);
  X509_gmtime_adj(X509_getm_notAfter(certificate), 3650 * kSecondsPerDay);
  RequireOpenSsl(X509_set_version(certificate, X509_VERSION_3) == 1 &&
                 ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), RandomId()) == 1 &&
                 X509_NAME_add_entry_by_txt(subject, "CN", MBSTRING_ASC, common_name, -1, -1, 0) &&
                 X509_set_issuer_name(certificate, subject) == 1 &&
                 X509_set_pubkey(certificate, key.get()) == 1 &&
                 X509_add_ext(certificate, alternative.get(), -1) == 1 &&
                 X509_sign(certificate, key.get(), EVP_sha256()) > 0);

  return {PemOf([&](BIO* out) { return PEM_write_bio_X509(out, certificate); }),
          PemOf([&](BIO* out) {
            return PEM_write_bio_PrivateKey(out, key.get(), nullptr, nullptr, 0, nullptr, nullptr);
          })};
}

bool IsCertificate(const std::string& pem) { return ReadCertificate(pem) != nullptr; }

bool KeyFitsCertificate(const KeyPair& pair) {
  // Without a callback, an encrypted key would make OpenSSL ask for its passphrase.
  const auto no_passphrase = [](char*, int, int, void*) { return -1; };
  const Owned<EVP_PKEY> key(
      PEM_read_bio_PrivateKey(ReaderOf(pair.key).get(), nullptr, no_passphrase, nullptr),
      EVP_PKEY_free);
  const Owned<X509> certificate = ReadCertificate(pair.certificate);
  return key && certificate && X509_check_private_key(certificate.get(), key.get()) == 1;
}

}  // namespace toolsweep
