# shellcheck shell=bash source-path=SCRIPTDIR
source common.sh

# Without the Consul address and the deny list, the agent would look for Consul and for a cloud.
cat >agent.hcl <<HCL
bind_addr = "127.0.0.1"
disable_update_check = true
advertise {
  http = "127.0.0.1"
  rpc = "127.0.0.1"
  serf = "127.0.0.1"
}
consul {
  address = "unix://$PWD/none.sock"
  auto_advertise = false
  server_auto_join = false
  client_auto_join = false
}
client {
  network_interface = "lo"
  cpu_total_compute = 2000
  options = {
    "fingerprint.denylist" = "env_aws,env_gce,env_azure,env_digitalocean,consul,vault"
    "driver.allowlist" = "raw_exec"
  }
}
HCL
nomad agent -dev -config agent.hcl >nomad.log 2>&1 &
await "Nomad's start" nomad var put nomad/jobs/toolsweep-worker \
  certificate=@credentials/certificate.pem token=@credentials/token
nomad job run -detach -var "coordinator=$coordinator" -var workers=2 -var user= \
  -var "program=$PWD/bin/toolsweep" deploy/nomad/workers.nomad.hcl >job.log

run_and_kill_a_worker
await "the restart of the killed worker" has_two_workers
echo "Passed on $(nomad version | sed -n 1p), which restarted the worker."
