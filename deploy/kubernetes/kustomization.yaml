apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: toolsweep
resources:
  - namespace.yaml
  - workers.yaml

# Set these three.
images:
  - name: toolsweep
    newName: registry.example/toolsweep
    newTag: the-coordinators-version
configMapGenerator:
  - name: toolsweep-coordinator
    literals:
      - address=coordinator.example:7700
replicas:
  - name: toolsweep-worker
    count: 4
