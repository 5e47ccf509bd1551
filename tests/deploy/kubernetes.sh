# shellcheck shell=bash source-path=SCRIPTDIR
source common.sh

openssl genrsa -out accounts.key 2048 2>openssl.log
token=$(openssl rand -hex 16)
echo "$token,admin,admin,system:masters" >tokens.csv
etcd --data-dir etcd --listen-client-urls http://127.0.0.1:2379 \
  --advertise-client-urls http://127.0.0.1:2379 --listen-peer-urls http://127.0.0.1:2380 >etcd.log 2>&1 &
kube-apiserver --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --endpoint-reconciler-type none \
  --etcd-servers http://127.0.0.1:2379 --cert-dir certificates --token-auth-file tokens.csv \
  --service-account-key-file accounts.key --service-account-signing-key-file accounts.key \
  --service-account-issuer https://localhost >apiserver.log 2>&1 &

kube() {
  kubectl --server https://127.0.0.1:6443 --certificate-authority certificates/apiserver.crt \
    --token "$token" --namespace toolsweep --warnings-as-errors "$@"
}
of_workers() { kube get deployment toolsweep-worker --output "jsonpath={.spec.template.spec$1}"; }
# admit_pod SED_SCRIPT: as the Deployment's controller would create it.
admit_pod() {
  echo "{\"apiVersion\": \"v1\", \"kind\": \"Pod\", \"metadata\": {\"name\": \"one\"}, \"spec\": $(of_workers '')}" |
    sed "$1" | kube create --dry-run=server --validate=strict --filename - 2>&1
}

await "the API server's start" kube get --raw /readyz
kube apply --validate=strict --kustomize deploy/kubernetes
kube create secret generic toolsweep-credentials \
  --from-file credentials/certificate.pem --from-file credentials/token
admit_pod '' || fail "the pod was refused"
[[ $(admit_pod 's/"runAsNonRoot":true/"runAsNonRoot":false/') == *'violates PodSecurity'* ]] ||
  fail "the API server admits a pod that may run as root"
[[ $(admit_pod 's/livenessProbe/livelinessProbe/') == *'unknown field'* ]] ||
  fail "the API server accepts a misspelt field"

# There is no kubelet, so this plays its part: the container's words, with our folders and values.
container_words() {
  of_workers ".containers[0].$1[*]" |
    sed "s,/tmp/,$PWD/$2-,; s,/etc/toolsweep,$PWD/credentials,; s,\$(COORDINATOR),$coordinator,; s,\$(POD),$2,"
}
probe() { container_words "$1.exec.command" "$2" | xargs env; }

for pod in one two; do
  container_words args "$pod" |
    TOOLSWEEP_BROWSER=$PWD/deploy/container/chromium-without-sandbox xargs toolsweep >"$pod.log" 2>&1 &
  await "the startup probe's success" probe startupProbe "$pod"
  probe livenessProbe "$pod" || fail "an idle worker is not alive"
  if probe readinessProbe "$pod" 2>/dev/null; then fail "a worker without a coordinator is ready"; fi
done
either_is_ready() { probe readinessProbe one || probe readinessProbe two; }
await "the readiness probe's success" either_is_ready &
readiness=$!
run_and_kill_a_worker
wait "$readiness"
echo "Passed on $(kube-apiserver --version). No pod was run."
