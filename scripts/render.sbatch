#!/usr/bin/env bash
# sbatch --array=1-20 render.sbatch SCENE -o OUT [OPTION...] renders one shard in each task of the
# array, which must have no gaps. A task that is requeued goes on from where it stopped.
#SBATCH --job-name=kinereel
#SBATCH --cpus-per-task=4
#SBATCH --requeue
set -euo pipefail
shard=$((${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array} - SLURM_ARRAY_TASK_MIN + 1))
exec "${KINEREEL:-kinereel}" render "$@" --resume --quiet \
    --jobs "${SLURM_CPUS_PER_TASK:-1}" --shard "$shard/$SLURM_ARRAY_TASK_COUNT"
