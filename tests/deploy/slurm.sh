# shellcheck shell=bash source-path=SCRIPTDIR
source common.sh

mkdir state spool
export SLURM_CONF=$PWD/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=trial
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$PWD/munge.sock
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=4096
PartitionName=p Nodes=localhost Default=YES State=UP
CONF

# munged wants everyone to be able to reach its socket.
chmod 711 .
mungekey --create --keyfile munge.key
munged --foreground --socket "$PWD/munge.sock" --key-file "$PWD/munge.key" \
  --pid-file "$PWD/munged.pid" --seed-file "$PWD/munge.seed" >munged.log 2>&1 &
await "munged's start" test -S munge.sock
slurmctld -D >slurmctld.log 2>&1 &
slurmd -D >slurmd.log 2>&1 &

node_is_idle() { [[ $(sinfo --noheader --format %T) == idle ]]; }
queue_is_empty() { [[ $(squeue --noheader || echo unknown) == "" ]]; }

await "Slurm's start" node_is_idle
sbatch --array=1-2 deploy/slurm/workers.sbatch "$coordinator" "$PWD/credentials" 30 >job.log

run_and_kill_a_worker
await "the exit of the idle worker" queue_is_empty
echo "Passed on $(sbatch --version), and the idle worker gave its allocation back."
