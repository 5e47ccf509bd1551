apiVersion: apps/v1
kind: Deployment
metadata:
  name: toolsweep-worker
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: toolsweep-worker
  # Workers are ready only while a coordinator runs, so a rolling update would wait for one.
  strategy:
    type: Recreate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: toolsweep-worker
    spec:
      serviceAccountName: toolsweep-worker
      enableServiceLinks: false
      # After SIGTERM a worker finishes its job. A server write that is cut short needs a person.
      terminationGracePeriodSeconds: 600
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: worker
          image: toolsweep
          args:
            - worker
            - --connect=$(COORDINATOR)
            - --credentials=/etc/toolsweep
            - --name=$(POD)
            - --health=/tmp/health.sock
          env:
            - name: COORDINATOR
              valueFrom:
                configMapKeyRef: { name: toolsweep-coordinator, key: address }
            - name: POD
              valueFrom:
                fieldRef: { fieldPath: metadata.name }
            # The pod is the sandbox: its seccomp profile denies what Chromium's own needs.
            - name: TOOLSWEEP_BROWSER
              value: chromium-without-sandbox
          resources:
            requests: { cpu: "1", memory: 1Gi }
            limits: { cpu: "2", memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          # These ask grpc.health.v1 on a Unix socket. The kubelet's own gRPC probe would need a
          # TCP port without TLS, and toolsweep opens none.
          startupProbe:
            exec:
              command: [toolsweep, health, /tmp/health.sock]
            periodSeconds: 5
            timeoutSeconds: 10
            failureThreshold: 24
          livenessProbe:
            exec:
              command: [toolsweep, health, /tmp/health.sock]
            periodSeconds: 30
            timeoutSeconds: 10
          readinessProbe:
            exec:
              command: [toolsweep, health, /tmp/health.sock, --ready]
            timeoutSeconds: 10
          volumeMounts:
            - { name: credentials, mountPath: /etc/toolsweep, readOnly: true }
            - { name: scratch, mountPath: /tmp }
      volumes:
        - name: credentials
          secret:
            secretName: toolsweep-credentials
            defaultMode: 0440
            items:
              - { key: certificate.pem, path: certificate.pem }
              - { key: token, path: token }
        - name: scratch
          emptyDir:
            sizeLimit: 4Gi
