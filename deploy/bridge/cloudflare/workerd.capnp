# The same Worker on your own machine. Run it with: npx workerd serve workerd.capnp

using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [
    (name = "bridge", worker = (
      modules = [(name = "worker.js", esModule = embed "worker.js")],
      compatibilityDate = "2026-08-01",
      bindings = [(name = "ASSETS", service = "files")],
      globalOutbound = "origin",
    )),
    (name = "files", disk = "@OUT@/.webmcp"),
    (name = "origin", external = (address = "@ORIGIN_HOST@:@ORIGIN_PORT@", @WORKERD_PROTOCOL@)),
  ],
  sockets = [(name = "http", address = "@LISTEN@", http = (), service = "bridge")],
);
