apiVersion: v1
kind: Namespace
metadata:
  name: toolsweep
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: toolsweep-worker
automountServiceAccountToken: false
---
# Workers dial the coordinator. Nothing dials them.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: toolsweep-worker
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: toolsweep-worker
  policyTypes: [Ingress]
