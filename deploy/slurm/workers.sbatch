#!/bin/sh
#SBATCH --job-name=toolsweep-worker
#SBATCH --array=1-4
#SBATCH --cpus-per-task=1
#SBATCH --mem=2G
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=toolsweep-worker-%A-%a.log
#SBATCH --signal=B:TERM@600
#
# Usage: sbatch workers.sbatch HOST:PORT CREDENTIALS [IDLE_SECONDS]
set -eu
coordinator=${1:?give the HOST:PORT of the coordinator}
credentials=${2:?give the folder with certificate.pem and token}
idle_seconds=${3:-600}

# With exec, the signal before the time limit reaches the worker, which then finishes its job.
exec toolsweep worker --connect "$coordinator" --credentials "$credentials" \
  --name "slurm-$SLURM_JOB_ID" --idle-exit "$idle_seconds"
