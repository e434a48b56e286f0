#!/bin/sh
# Creates the namespace unless it exists. Temporal's port opens before it is ready, hence the attempts.
set -eu
namespace="${TEMPORAL_NAMESPACE:-default}"

for _ in $(seq 60); do
  temporal operator namespace describe --namespace "$namespace" >/dev/null 2>&1 && exit 0
  temporal operator namespace create --namespace "$namespace" --retention 7d || sleep 1
done
echo "The namespace $namespace could not be created." >&2
exit 1
