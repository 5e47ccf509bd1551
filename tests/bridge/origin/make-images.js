// Usage: make-images.js FOLDER ORIGIN
// Makes two authorities (known.pem, unknown.pem) and these images: plain.png; known.png and
// unknown.png, each signed under one authority; tampered.png, which is known.png with another
// colour; and remote.png, whose credentials are at an address.
import { execFileSync } from "node:child_process";
import { sign, webcrypto, X509Certificate } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { deflateSync, gzipSync } from "node:zlib";
import { initSync, WasmBuilder } from "@contentauth/c2pa-wasm";

const SIGNATURE_BYTES = 4000;
const AI_MADE = "http://cv.iptc.org/newscodes/digitalsourcetype/trainedAlgorithmicMedia";

function bigEndian(number, size) {
  const bytes = Buffer.alloc(size);
  bytes.writeUIntBE(number, 0, size);
  return bytes;
}

function pngChunk(type, data) {
  const named = Buffer.concat([Buffer.from(type), data]);
  // A gzip stream ends with the same checksum that PNG uses.
  const checksum = gzipSync(named).subarray(-8, -4).reverse();
  return Buffer.concat([bigEndian(data.length, 4), named, checksum]);
}

const pixelChunk = (grey) => pngChunk("IDAT", deflateSync(Buffer.from([0, grey]), { level: 0 }));

const plain = Buffer.concat([
  Buffer.from("89504e470d0a1a0a", "hex"),
  pngChunk("IHDR", Buffer.from("00000001000000010800000000", "hex")),
  pixelChunk(40),
  pngChunk("IEND", Buffer.alloc(0)),
]);

function makeSigner(authority) {
  const certify = (name, ...more) =>
    execFileSync(
      "openssl",
      [
        "req",
        "-x509",
        "-config",
        "/dev/null",
        "-newkey",
        "ec",
        "-pkeyopt",
        "ec_paramgen_curve:P-256",
        "-nodes",
      ].concat(
        "-subj",
        `/O=Test/CN=${name}`,
        "-keyout",
        `${name}.key`,
        "-out",
        `${name}.pem`,
        ...more,
      ),
      { stdio: "pipe" },
    );
  const extensions = (...lines) => lines.flatMap((line) => ["-addext", line]);
  certify(
    authority,
    extensions("basicConstraints=critical,CA:TRUE", "keyUsage=critical,keyCertSign"),
  );
  certify(
    `${authority} camera`,
    ["-CA", `${authority}.pem`, "-CAkey", `${authority}.key`],
    extensions("basicConstraints=critical,CA:FALSE", "keyUsage=critical,digitalSignature"),
    extensions("extendedKeyUsage=emailProtection"),
  );
  const certificate = new X509Certificate(readFileSync(`${authority} camera.pem`)).raw;
  const key = readFileSync(`${authority} camera.key`);
  return {
    alg: "es256",
    reserveSize: SIGNATURE_BYTES,
    sign: async (claim) => coseSign1(claim, certificate, key),
  };
}

/** RFC 9052, with the claim detached, and padded to the size that was reserved. */
function coseSign1(claim, certificate, key) {
  const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, "hex")));
  const bytes = (data) => {
    const { length } = data;
    const head = length < 256 ? join("58", bigEndian(length, 1)) : join("59", bigEndian(length, 2));
    return join(head, data);
  };
  const header = bytes(join("a201261821", bytes(certificate))); // {alg: ES256, x5chain}
  const signed = join("846a", Buffer.from("Signature1"), header, "40", bytes(Buffer.from(claim)));
  const signature = sign("sha256", signed, { key, dsaEncoding: "ieee-p1363" });
  const withPadding = (size) =>
    join("d284", header, "a163706164", bytes(Buffer.alloc(size)), "f6", bytes(signature));
  return withPadding(256 + SIGNATURE_BYTES - withPadding(256).length);
}

/** The library reads its input as a browser's worker does. */
function asBlob(bytes) {
  return { bytes, size: bytes.length, slice: (from, to) => asBlob(bytes.subarray(from, to)) };
}
globalThis.FileReaderSync = class {
  readAsArrayBuffer = ({ bytes }) => Uint8Array.from(bytes).buffer;
};
globalThis.crypto ??= webcrypto;

async function signImage(signer, remoteUrl) {
  const definition = { title: "Harbour at dawn", claim_generator_info: [{ name: "Test camera" }] };
  const builder = WasmBuilder.fromJson(JSON.stringify(definition));
  builder.setIntent({ create: AI_MADE });
  if (remoteUrl) builder.setRemoteUrl(remoteUrl);
  builder.setNoEmbed(Boolean(remoteUrl));
  return Buffer.from(await builder.sign(signer, [], "image/png", asBlob(plain)));
}

const [folder, origin] = process.argv.slice(2);
initSync({
  module: readFileSync(createRequire(import.meta.url).resolve("@contentauth/c2pa-wasm/c2pa.wasm")),
});
process.chdir(folder);
const signer = makeSigner("known");
const known = await signImage(signer);
writeFileSync("plain.png", plain);
writeFileSync("known.png", known);
writeFileSync("unknown.png", await signImage(makeSigner("unknown")));
writeFileSync("remote.png", await signImage(signer, `${origin}/elsewhere.c2pa`));
pixelChunk(200).copy(known, known.indexOf(pixelChunk(40)));
writeFileSync("tampered.png", known);
